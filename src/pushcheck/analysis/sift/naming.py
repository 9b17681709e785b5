"""Tells which functions cannot give Lua names to two functions, as a rule about names needs."""

from collections.abc import Callable, Iterator
from itertools import islice

from pushcheck.analysis import reach, states
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.interpreter.events import Named
from pushcheck.analysis.interpreter.instances import Summary
from pushcheck.analysis.interpreter.machine import summaries
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import inference, types, uses
from pushcheck.go.ir import Call
from pushcheck.go.scope import Foreign, Function, Variable

_NAMES_FUNCTIONS = ("register", "preload", "register_module", "set_functions")
_SETS_VALUE = ("set_global", "set_entry")
_MOST_LEVELS = 12


def may_name_twice(context: Context, function: Function) -> bool:
    """Two names within one call of a helper are that helper's to answer for."""
    calls = [call for call in _namings(function, _MOST_LEVELS) if not _is_blind(call, function)]
    if len(calls) < 2 or all(_shows(context, call, _fills_only_new_tables) for call in calls):
        return False
    naming = (call for call in calls if not _shows(context, call, _names_nothing))
    return len(list(islice(naming, 2))) == 2


def _is_blind(call: Call, function: Function) -> bool:
    """A run that starts at a function knows nothing of the functions that it is given."""
    called = call.callee
    if call.operand or not isinstance(called, Variable) or called not in function.parameters:
        return False
    return not (_is_given_state(call) or uses.is_reassigned(called))


def _shows(context: Context, call: Call, test: Callable[[Summary], bool]) -> bool:
    helpers = target_of(call).functions
    return bool(helpers) and all(context.once(summaries).shows(each, test) for each in helpers)


def _names_nothing(summary: Summary) -> bool:
    return not any(isinstance(each, Named) for each in summary.events)


def _fills_only_new_tables(summary: Summary) -> bool:
    tables = (each.table for each in summary.events if isinstance(each, Named))
    return all(isinstance(each, Symbol) and each.root.born for each in tables)


def _namings(function: Function, levels: int) -> Iterator[Call]:
    """A call in a literal is given twice, as the literal may run any number of times."""
    if body := reach.stack_code(function):
        yield from (call for call in body.calls if _may_name(call, levels))
        for literal in body.literals:
            if not states.has_callback_signature(literal):
                yield from 2 * list(islice(_namings(literal, levels), 1))


def _may_name(call: Call, levels: int) -> bool:
    target = target_of(call)
    if target.kind == "model":
        effect = target.model.effect
        return effect in _NAMES_FUNCTIONS or (effect in _SETS_VALUE and _may_set_function(call))
    if target.kind != "functions":  # a function value or an interface may lead anywhere
        return target.kind != "unseen" and _may_be_followed(call)
    once = call.site.scope.file.program.once
    helpers = filter(reach.touches_state, target.functions)
    return any(not levels or once(_names_any, each, levels - 1) for each in helpers)


def _names_any(helper: Function, levels: int) -> bool:
    return any(_namings(helper, levels))


def _may_be_followed(call: Call) -> bool:
    callee = None if call.operand else call.callee
    return (isinstance(callee, Variable) and not _is_own_literal(callee)) or _is_given_state(call)


def _is_given_state(call: Call) -> bool:
    return any(states.is_state_variable(e) for e in call.arguments if isinstance(e, Variable))


def _is_own_literal(called: Variable) -> bool:
    """Its calls are counted where it is written."""
    is_literal = not called.is_global and inference.literal_of(called) is not None
    return is_literal and not uses.is_reassigned(called)


def _may_set_function(call: Call) -> bool:
    if not call.arguments or isinstance(call.arguments[-1], Foreign):
        return False
    of = call.argument_type(len(call.arguments) - 1)
    return of is None or of.name == "LFunction" or types.kind_of(of) in ("", "interface")
