"""Calls that are not followed: what they may change, and what can be told of their results."""

from collections.abc import Sequence

from pushcheck.analysis import reach
from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.stack import LuaCall, Slots
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Answer, Input, Part, Skipped, Symbol, is_pointer
from pushcheck.analysis.domain.trail import FAILED
from pushcheck.analysis.domain.values import Closure, Value, symbols_in
from pushcheck.analysis.interpreter import boxes, closures, memory
from pushcheck.analysis.interpreter.access import Access
from pushcheck.analysis.interpreter.events import Examined, Started, Unfollowed
from pushcheck.analysis.interpreter.run import Returns, Run
from pushcheck.analysis.models.standard import RUN_ONCE
from pushcheck.analysis.targets import target_of
from pushcheck.go import types
from pushcheck.go.ir import SKIPPED, Call
from pushcheck.go.scope import Foreign, Function, Type, Variable
from pushcheck.go.usage import Passed
from pushcheck.model import HelperEffect

MAY_EXIT = frozenset(
    {"Fatal", "Fatalf", "Fatalln", "Fatalw", "Panic", "Panicf", "Panicln", "Panicw"}
)
_COMPOSITES = ("struct", "array")  # these are copied, but not what their parts point to


def call_unseen(
    run: Run,
    call: Call,
    state: State,
    operands: list[Value],
    given: list[Value],
    functions: Sequence[Function] | None,
) -> Returns:
    """`given` has the states that it gets, and `functions` what it calls, if that is in sight."""
    receiver, *arguments = operands
    if run.precision.enters:
        run.events.append(Unfollowed(functions))
    if state.trail.label == FAILED and _failure_among(arguments, state):
        state.doubt(unless=Assumed("stops-on-error", call.callee_name))
    elif call.name in MAY_EXIT and target_of(call).kind == "unseen":
        state.doubt(unless=Assumed("never-returns", call.callee_name))
    for each in given:
        expose(run, call, state, each)
    give_away(run, call, state, receiver, arguments, functions)
    return [(state, answers(run, call, state, receiver, arguments, had_state=bool(given)))]


def expose(run: Run, call: Call, state: State, given: Value) -> None:
    """The call may push on this state, or pop it."""
    access = Access(run, state, given, run.act(call))
    stack = access.stack
    is_exposed = stack.is_exposed or bool(stack.slots or stack.last_call)
    access.stack = stack.with_unseen(call)._replace(is_exposed=is_exposed)


def give_away(
    run: Run,
    call: Call,
    state: State,
    receiver: Value,
    arguments: list[Value],
    functions: Sequence[Function] | None,
) -> None:
    """Without `functions`, it is a function value, which may be any code of the repository."""
    shared = [boxes.unboxed(receiver)] if call.operand else []
    bound = (each.receiver for each in (receiver, *arguments) if type(each) is Closure)
    shared += filter(None, bound)
    lists: list[Value] = []
    for position, value in enumerate(map(boxes.unboxed, arguments)):
        closures.hand_over(run, value, state, call)
        if type(value) is Closure and target_of(call).name in RUN_ONCE:
            run.events.append(Started(value.function, Passed(call, position)))
        if isinstance(value, Symbol):
            run.events += [Examined(value)] if isinstance(value, (Part, Input)) else []
            if memory.may_show_change(run, value):
                shared += _shared(value, of := call.argument_type(position), state)
                lists += [value] * (types.kind_of(of) == "slice")
    has_pointer = state.escaped or any(map(is_pointer, shared))
    if run.precision.is_sliced and not has_pointer:  # it knows no fields in any case
        return
    reaches_globals = functions != () and (run.purpose.is_summary or memory.outer_variables(run))
    if reaches_globals or run.purpose.is_summary or any(map(memory.has_parts, shared)):
        each = [reach.changes(function) for function in functions or ()]
        changes = None if None in each or not functions else frozenset().union(*filter(None, each))
        changes = memory.FOREIGN if functions == () else changes
        known = memory.Known()
        for target in [*shared, *[None] * bool(reaches_globals)]:
            if changes is None or changes or is_pointer(target):
                memory.forget(run, target, changes, state, known)
        for target in lists if changes is not None and changes.isdisjoint(("*", "[]")) else ():
            memory.forget(run, target, memory.ELEMENTS, state)  # it may cut one, and append to that
    memory.forget_escaped(run, state)


def _shared(value: Symbol, of: Type | None, state: State) -> list[Value]:
    """What code that is given a copy of it can change."""
    if (kind := types.kind_of(of)) in _COMPOSITES:
        return memory.parts_of(value, state)
    return [] if kind in reach.PLAIN_KINDS else [value]


def answers(
    run: Run,
    call: Call,
    state: State,
    receiver: Value,
    arguments: list[Value],
    *,
    had_state: bool = False,
) -> list[Value]:
    """The first result. What is made of an error may well be nil exactly when that is."""
    is_blurred = _failure_among(arguments, state) is not None or (
        run.learns and any(may_be_error(run, call, at) for at in range(len(call.arguments)))
    )
    same = None
    if run.learns and call.name:
        name = call.callee.qualified if isinstance(call.callee, Foreign) else call.name
        same = echo(run, name, receiver, *arguments)
    if run.precision.is_sliced and any(
        isinstance(each.root, Skipped) for each in symbols_in(receiver)
    ):
        return [Skipped()]
    answer = Answer(call, had_state=had_state, is_blurred=is_blurred, echo=same)
    return [run.shared((call, had_state, is_blurred, receiver, *arguments), answer)]


def echo(run: Run, name: str, *operands: Value) -> Symbol:
    """Stands for the result of every such call. The receiver of a library's function is 0."""
    return run.echo.cell((name, *(each for each in operands if not isinstance(each, Closure))))


def may_be_error(run: Run, call: Call, position: int) -> bool:
    of, argument = call.argument_type(position), call.arguments[position]
    if of is not None:
        return types.identity(of) == "error"
    if argument is SKIPPED:  # a slice may lack the test
        return call.argument(position).is_name
    return isinstance(argument, Variable) and argument in run.frame.body.tested_for_nil


def _failure_among(arguments: list[Value], state: State) -> LuaCall | None:
    calls = (stack.last_call for stack in state.stacks.values())
    return next((call for call in calls if call and call.error and call.error in arguments), None)


def declared(run: Run, effect: HelperEffect, call: Call, state: State, receiver: Value) -> Returns:
    """For an effect that the configuration gives, or that is on trial for a recursive helper."""
    if effect.raises:
        return []
    result: Value = Symbol()
    if effect != HelperEffect():
        access = Access(run, state, receiver, run.act(call))
        if effect.pops and not access.drop(effect.pops):
            return []
        count: Value = effect.pushes or (Symbol("n", lowest=0) if effect.returns_count else 0)
        assert isinstance(count, (int, Symbol))
        access.add(Slots(count, "push", access.act))
        result = count if effect.returns_count else result
    return [(state, [result])]
