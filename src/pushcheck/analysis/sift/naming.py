"""Tells which functions cannot give Lua names to two functions, as a rule about names needs."""

from collections.abc import Iterator
from itertools import islice

from pushcheck.analysis import reach, states
from pushcheck.analysis.targets import target_of
from pushcheck.go import types
from pushcheck.go.ir import Call
from pushcheck.go.scope import Foreign, Function, Variable

_NAMES_FUNCTIONS = ("register", "preload", "register_module", "set_functions")
_SETS_VALUE = ("set_global", "set_entry")
_MOST_LEVELS = 12


def may_name_twice(function: Function) -> bool:
    """Two names within one call of a helper are that helper's to answer for."""
    return len(list(islice(_namings(function, _MOST_LEVELS), 2))) > 1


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
    given = (each for each in call.arguments if isinstance(each, Variable))
    is_held = isinstance(call.callee, Variable) and not call.operand
    return is_held or any(map(states.is_state_variable, given))


def _may_set_function(call: Call) -> bool:
    if not call.arguments or isinstance(call.arguments[-1], Foreign):
        return False
    of = call.argument_type(len(call.arguments) - 1)
    return of is None or of.name == "LFunction" or types.kind_of(of) in ("", "interface")
