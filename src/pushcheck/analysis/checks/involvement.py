"""Tells which functions have a part in what happens on a stack. Most only call one that does."""

from collections.abc import Iterator

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.leftovers import leftovers
from pushcheck.analysis.checks.trials import attempt
from pushcheck.analysis.interpreter.events import ArgumentRead, Supplied, Taken
from pushcheck.analysis.interpreter.instances import Summary
from pushcheck.analysis.interpreter.machine import summaries
from pushcheck.analysis.interpreter.run import PLAIN, Context
from pushcheck.analysis.models.catalog import CALLS_LUA, LIBRARIES, MOVES, READS, with_effect
from pushcheck.analysis.sift import slices, triggers, words
from pushcheck.analysis.targets import target_of
from pushcheck.go import inference, places, types, uses
from pushcheck.go.expressions import initial_value
from pushcheck.go.ir import Call, Expression, Operation
from pushcheck.go.scope import Function, Site, Variable

_ON_STACK = frozenset({*MOVES, *READS})
_NEVER_NIL = ("string", "int", "float", "bool")
_METHODS = with_effect(*_ON_STACK)


def is_involved(context: Context, function: Function) -> bool:
    """Whether it uses a stack itself, or calls a helper that relies on its caller."""
    return slices.may_use_state(function) and context.once(_Search).is_involved(function)


class _Search:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._involved: dict[Function, bool] = {}  # of helpers
        self._open: set[Function] = set()
        self._cycles = 0

    def is_involved(self, function: Function) -> bool:
        calls = list(_calls(function))
        if any(map(_may_use_stack, calls)):
            return True
        used = [(call, each) for call in calls for each in _helpers(call)]
        if any(self._relies_on(call, each) for call, each in used):
            return True
        # After a panic, it goes on with whatever a helper has left.
        return bool(used) and any(map(_catches_panics, [function, *_given_literals(calls)]))

    def _relies_on(self, call: Call, helper: Function) -> bool:
        if not self._is_helper_involved(helper):
            return False
        if helper.is_literal or _may_be_given_nil(call, helper):
            return True
        return not self._context.once(_stands_alone, helper)

    def _is_helper_involved(self, helper: Function) -> bool:
        if helper in self._involved:
            return self._involved[helper]
        if helper in self._open:
            self._cycles += 1
            return False
        self._open.add(helper)
        cycles = self._cycles
        try:
            found = self.is_involved(helper)
        finally:
            self._open.remove(helper)
        if found or cycles == self._cycles or not self._open:  # a no within a cycle is not final
            self._involved[helper] = found
        return found


def _stands_alone(context: Context, helper: Function) -> bool:
    """Whether it does the same for every caller, and leaves nothing that it has looked at."""
    if any(map(_is_given_to_push, helper.parameters)):  # there may be any number of such values
        result = context.once(attempt, helper, False, PLAIN)
        if not result.is_plainly_right or result.observed(Supplied) or leftovers(result):
            return False
    return context.once(summaries).shows(helper, _looks_at_nothing)


def _catches_panics(function: Function) -> bool:
    if not (triggers.may_defer(function) and reach.stack_code(function)):
        return False
    literals = reach.body_of(function).literals if words.may_recover(function) else []
    deferred = (
        each for call in uses.deferred_in(function) for each in reach.functions_called(call)
    )
    return any(map(reach.recovers, [*literals, *deferred]))


def _given_literals(calls: list[Call]) -> Iterator[Function]:
    for call in calls:
        if any(isinstance(each, Function) and each.is_literal for each in call.arguments):
            yield from target_of(call).functions


def _may_be_given_nil(call: Call, helper: Function) -> bool:
    """Where it takes a Lua value. A string, a number or a boolean is never nil."""
    first = next((at for at, e in enumerate(helper.parameters) if _is_given_to_push(e)), None)
    if first is None:
        return False
    given = map(call.argument_type, range(first, len(call.arguments)))
    are_listed = len(call.arguments) != 1 or not isinstance(call.arguments[0], Call)
    is_direct = are_listed and helper in target_of(call).functions
    return not (is_direct and all(types.kind_of(of) in _NEVER_NIL for of in given))


def _looks_at_nothing(summary: Summary) -> bool:
    """To pass a value to a call, or to sweep it away, is not to look at it."""
    taken = (each for each in summary.events if isinstance(each, Taken))
    if any(each.how in ("read", "popped") for each in taken):
        return False
    return not any(isinstance(each, ArgumentRead) for each in summary.events)


def _calls(function: Function) -> Iterator[Call]:
    """With those of its literals, unless they are callbacks."""
    if body := reach.stack_code(function):
        yield from body.calls
        for literal in body.literals:
            if not states.has_callback_signature(literal):
                yield from _calls(literal)


def _may_use_stack(call: Call) -> bool:
    """A method of a state may be called through an interface, and a state given to any code."""
    target = target_of(call)
    if target.kind == "functions":
        return any(_is_method_of_state(each) for each in call.arguments)
    if target.kind == "model":
        return target.model.effect in _ON_STACK
    if call.operand and target.kind != "value" and call.name in _METHODS:
        return True
    if not call.operand and isinstance(call.callee, Variable) and _may_be_method(call.callee):
        return True
    given = map(call.argument_type, range(len(call.arguments)))
    return target.kind != "unseen" and any(map(states.is_state, given))


def _is_method_of_state(value: Expression) -> bool:
    return (
        isinstance(value, Operation) and value.operator == "field" and value.detail[0] in _METHODS
    )


def _may_be_method(called: Variable) -> bool:
    """Such as `pop := L.Pop`. A literal, or a helper that makes one, is looked at by itself."""
    is_local = called.kind != "parameter" and not called.is_global
    is_second_result = called.index and called.kind == "variable"
    return is_local and not (is_second_result or isinstance(initial_value(called), Function | Call))


def _helpers(call: Call) -> Iterator[Function]:
    """What it calls, and what it hands to that. A callback is only being registered."""
    called = reach.functions_called(call) or _methods_behind_interface(call)
    handed = (each for argument in call.arguments if called for each in _functions_in(argument))
    for each in (*called, *(each for each in handed if not roles.may_be_callback(each))):
        if reach.touches_state(each) and not _answers_for_itself(each):
            yield each


def _functions_in(value: Expression) -> tuple[Function, ...]:
    """A literal is left out, as its calls count as those of the function around it."""
    if isinstance(value, Operation) and value.operator == "field":
        return value.member.methods if value.member else ()
    return (value,) if isinstance(value, Function) and not value.is_literal else ()


def _methods_behind_interface(call: Call) -> tuple[Function, ...]:
    """For a variable that is declared with a value whose type is known."""
    if not (call.operand and target_of(call).kind == "interface"):
        return ()
    place = places.place_of(Site(call.operand, call.site.scope))
    held = inference.of_first_value(place) if isinstance(place, Variable) else None
    member = types.member(held, call.name, LIBRARIES)
    return member.methods if member else ()


def _answers_for_itself(helper: Function) -> bool:
    """A run does not follow a large function that is given no state, unless it takes results."""
    if helper.is_literal or states.takes_state(helper) or reach.is_wrapper(helper):
        return False
    effects = {target_of(call).model.effect for call in _calls(helper)}
    return effects.isdisjoint(MOVES) or not effects.isdisjoint(CALLS_LUA)


def _is_given_to_push(parameter: Variable) -> bool:
    """A Lua value, which a caller may leave nil."""
    of = inference.of_variable(parameter)
    return states.is_lua_value(of) or states.is_lua_value(types.element(of))
