"""The function that starts a goroutine may wait for it, and then end or clear the state."""

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import resets, roles
from pushcheck.analysis.checks.fates import Fate, assumed, named
from pushcheck.analysis.checks.leftovers import Leftover
from pushcheck.analysis.checks.trials import Trial, attempt
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.symbols import Input, Part, Symbol, lineage
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import PLAIN, Context, Exit
from pushcheck.analysis.models.catalog import READS
from pushcheck.analysis.models.standard import RUN_ONCE
from pushcheck.analysis.targets import target_of
from pushcheck.go.ir import Call, Expression
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Passed, Role
from pushcheck.go.uses import Use

_MOST_LEVELS = 2  # of callers between the starter and the function that pops


def fate(
    context: Context, start: Use, started: Function, left: Leftover, *, is_handled: bool
) -> Fate | None:
    """None unless this use runs the function once, and its user sees to the state."""
    starter = start.user
    if left.piles_up or not (starter and _runs_it_once(start.role)):
        return None
    source = _source_in_starter(start, started, left.key)
    if isinstance(source, Call) and _makes_state(context, source):
        return Fate("discarded", f"{named(starter)} makes a state each time that it starts this")
    if not isinstance(source, Variable):
        return None
    if start.site.scope.is_in_loop and not source.scope.is_in_loop:
        return None
    result = context.once(attempt, starter, False, PLAIN)
    if not is_handled and _removes_slots(result):
        return assumed("pops-them", named(starter))
    ended = _ended_by_starter(result, start, source, left.key)
    if ended or is_handled:
        return ended
    if taker := _taker_above(context, starter, _MOST_LEVELS):
        return assumed("pops-them", named(taker))
    may_be_cleared = states.takes_state(starter) or bool(context.once(roles.users, starter))
    if may_be_cleared and result.observed(events.Supplied):
        return Fate("undecided", f"{named(starter)} reads the results, and leaves them")
    return None


def _removes_slots(result: Trial) -> bool:
    """Any that it did not push. A read leaves them where they are."""
    takers = (target_of(each.act.call) for each in result.observed(events.Supplied))
    return any(each.model.effect not in READS for each in takers)


def _taker_above(context: Context, helper: Function, levels: int) -> Function | None:
    """A helper may only wait for the goroutine, as one that sets a time limit does."""
    for user in filter(None, (use.user for use in context.once(roles.users, helper))):
        if reach.has_effect(user, "pop", "set_top"):
            return user
        if levels and (taker := _taker_above(context, user, levels - 1)):
            return taker
    return None


def _runs_it_once(role: Role) -> bool:
    if isinstance(role, Passed):
        return target_of(role.call).name in RUN_ONCE
    return isinstance(role, Called)


def _source_in_starter(start: Use, started: Function, key: Symbol) -> Expression:
    """The one that is or holds the state."""
    root, role = key.root, start.role
    source = root.source if isinstance(root, Input) else None
    if isinstance(source, Variable) and source in started.inputs and isinstance(role, Called):
        operands = [role.call.callee] * bool(started.receiver) + list(role.call.arguments)
        return dict(zip(started.inputs, operands, strict=False)).get(source)
    return source


def _makes_state(context: Context, call: Call) -> bool:
    target = target_of(call)
    made = [
        value
        for function in target.functions
        for end in context.once(attempt, function, False, PLAIN).exits
        for value in end.results(function)[:1]
    ]
    are_new = bool(made) and all(isinstance(each, Symbol) and is_new(each) for each in made)
    return are_new or target.model.effect == "new_state"


def _ended_by_starter(result: Trial, start: Use, source: Variable, theirs: Symbol) -> Fate | None:
    name = named(result.function)
    held = [(end, key) for end in result.exits if (key := _same_state(end, source, theirs))]
    if held and all(is_new(key) for _, key in held):
        return Fate("discarded", f"{name} makes the state, and starts this once")
    later = ((end, key) for end, key in held if end.site.span.end > start.site.start)
    closings = {end.state.stack(key).is_closed for end, key in later}
    if closings == {True}:
        return Fate("discarded", f"{name} closes the state, and starts this once")
    emptied = {each.key for each in result.observed(events.Reset) if not each.is_close}
    if any(key in emptied for _, key in held) or resets.sets_top_of(result.function, theirs):
        return assumed("reset-between-runs", name)
    if True in closings:
        return Fate("undecided", f"{name} closes the state on only some of its paths")
    return None


def _same_state(end: Exit, source: Variable, theirs: Symbol) -> Symbol | None:
    """What the starter knows the state of the goroutine as."""
    value = end.state.variables.get(source, 0)
    for step in reversed(lineage(theirs)):
        value = end.state.load(value, step.key) if isinstance(step, Part) else value
    return value if isinstance(value, Symbol) else None
