"""The function that starts a goroutine may wait for it, and then end or clear the state."""

from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import occasions, resets, roles
from pushcheck.analysis.checks.fates import Fate, assumed, named
from pushcheck.analysis.checks.trials import Trial, attempt, careful_trial
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.symbols import Input, Part, Symbol, lineage
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import PLAIN, Context, Exit
from pushcheck.analysis.models.catalog import READS
from pushcheck.analysis.targets import target_of
from pushcheck.go.ir import NIL, Call, Expression, Operation
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Passed, Role


class Start(NamedTuple):
    """A call that leads to one run of a function, at a time that no run follows."""

    starter: Function  # that has the go statement, or one of the callers above that
    call: Call
    source: Expression  # that is or holds the state there. None once a loop repeats the call
    key: Symbol  # the state, in the started function
    is_awaited: bool


def single_start(user: Function | None, role: Role, started: Function, key: Symbol) -> Start | None:
    """`role` is what `user` does with the started function."""
    root = key.root
    if not (user and isinstance(role, Called | Passed) and roles.runs_it_once(role)):
        return None
    source: Expression = root.source if isinstance(root, Input) else None
    source = _source_at(role.call, started, source) if isinstance(role, Called) else source
    if not isinstance(source, Variable | Call) or _repeats(role.call, source):
        return None
    return Start(user, role.call, source, key, occasions.waits(user))


def lifted(start: Start, caller: Function, call: Call) -> Start:
    """The same, as a caller of the starter sees it."""
    source = _source_at(call, start.starter, start.source)
    source = None if _repeats(call, source) else source
    return Start(caller, call, source, start.key, start.is_awaited or occasions.waits(caller))


def fate(context: Context, start: Start, *, is_handled: bool) -> Fate | None:
    """None unless the starter itself sees to the state."""
    name, source = named(start.starter), start.source
    if isinstance(source, Call) and _makes_state(context, source, start.key):
        return Fate("discarded", f"{name} makes a state each time that it starts this")
    result = context.once(attempt, start.starter, False, PLAIN)
    if not is_handled and _removes_slots(result):
        return assumed("pops-them", name)
    if not isinstance(source, Variable):
        return None
    if any(end.state.is_blurred(key) for end, key in _held(result, start, source)):
        result = context.once(careful_trial, start.starter, False)  # as past a maker that can fail
    return _ended_by_starter(result, start, source)


def fate_in_caller(context: Context, start: Start, *, is_handled: bool) -> Fate | None:
    """A starter may only wait, as one that sets a time limit does, and leave the rest to these."""
    caller = start.starter
    if not is_handled and reach.has_effect(caller, "pop", "set_top"):
        return assumed("pops-them", named(caller))
    if reach.has_effect(caller, "set_top"):
        return assumed("reset-between-runs", named(caller))
    found = fate(context, start, is_handled=is_handled)
    if not found and isinstance(start.source, Operation):  # such as a field, which is not traced
        exits = context.once(attempt, caller, False, PLAIN).exits
        if any(stack.is_closed for end in exits for stack in end.state.stacks.values()):
            return Fate("undecided", f"{named(caller)} closes a state, which may be the same")
    return found


def doubt(context: Context, start: Start) -> Fate | None:
    """A starter that reads the results may leave them to callers that no run ties to the call."""
    starter = start.starter
    may_be_cleared = states.takes_state(starter) or bool(context.once(roles.users, starter))
    if may_be_cleared and context.once(attempt, starter, False, PLAIN).observed(events.Supplied):
        return Fate("undecided", f"{named(starter)} reads the results, and leaves them")
    return None


def _removes_slots(result: Trial) -> bool:
    """Any that it did not push. A read leaves them where they are."""
    takers = (target_of(each.act.call) for each in result.observed(events.Supplied))
    return any(each.model.effect not in READS for each in takers)


def _source_at(call: Call, callee: Function, source: Expression) -> Expression:
    """What a call gives for an input. Any other variable is the same on both sides."""
    if not (isinstance(source, Variable) and source in callee.inputs):
        return source
    operands = [call.callee] * bool(callee.receiver and call.operand) + list(call.arguments)
    return dict(zip(callee.inputs, operands, strict=False)).get(source)


def _repeats(call: Call, source: Expression) -> bool:
    """Whether a loop makes the call on one state."""
    if isinstance(source, Variable):
        return call.site.scope.is_in_loop and not source.scope.is_in_loop
    return call.site.scope.is_in_loop and not isinstance(source, Call)


def _makes_state(context: Context, call: Call, theirs: Symbol) -> bool:
    """A maker that fails gives nil, on which nothing can be left."""
    target = target_of(call)
    made = [
        _state_in(end, value, theirs)
        for function in target.functions
        for end in context.once(careful_trial, function, False).exits
        for value in end.results(function)[:1]
        if value is not NIL
    ]
    are_new = bool(made) and all(each and is_new(each) for each in made)
    return are_new or target.model.effect == "new_state"


def _ended_by_starter(result: Trial, start: Start, source: Variable) -> Fate | None:
    name, theirs = named(result.function), start.key
    held = _held(result, start, source)
    later = [(end, key) for end, key in held if end.site.span.end > start.call.site.start]
    if held and all(is_new(key) for _, key in later or held):
        return Fate("discarded", f"{name} makes the state, and starts this once")
    closings = {end.state.stack(key).is_closed for end, key in later}
    if closings == {True}:
        return Fate("discarded", f"{name} closes the state, and starts this once")
    emptied = {each.key for each in result.observed(events.Reset) if not each.is_close}
    if any(key in emptied for _, key in held) or resets.sets_top_of(result.function, theirs):
        return assumed("reset-between-runs", name)
    if True in closings:
        return Fate("undecided", f"{name} closes the state on only some of its paths")
    return None


def _held(result: Trial, start: Start, source: Variable) -> list[tuple[Exit, Symbol]]:
    return [(end, key) for end in result.exits if (key := same_state(end, source, start.key))]


def same_state(end: Exit, source: Variable, theirs: Symbol) -> Symbol | None:
    """What the starter knows the state of the goroutine as."""
    return _state_in(end, end.state.variables.get(source, 0), theirs)


def _state_in(end: Exit, value: Value, theirs: Symbol) -> Symbol | None:
    for step in reversed(lineage(theirs)):
        value = end.state.load(value, step.key) if isinstance(step, Part) else value
    return value if isinstance(value, Symbol) else None
