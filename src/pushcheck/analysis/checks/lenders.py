"""Finds the callback whose own state some code uses. The VM clears that when the callback ends."""

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import holders, roles
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import flow, places, uses
from pushcheck.go.places import FieldOf
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Derived, Listed, Passed, Received, Role, Stored
from pushcheck.go.uses import Use

_MOST_HOPS = 3
_MOST_LEVELS = 4


def of_field(key: Symbol) -> Function | None:
    """For a state in a field, if it is only ever put in values that end with the callback."""
    place = holders.place_of(key)
    if not isinstance(place, FieldOf):
        return None
    try:
        lenders = [_lender(Use(source)) for source in flow.sources(place)]
    except flow.OpenEndedError:
        return None
    return lenders[0] if lenders and all(lenders) else None


def of_closure(context: Context, closure: Use, key: Symbol) -> Function | None:
    """For a state that a function value has captured, if that is passed down or waited for."""
    owner = holders.receiving_function(key)
    is_awaited = isinstance(closure.role, Called) and waits_for_group(closure.user)
    if not (owner and states.takes_state(owner)):
        return None
    if _outlives_its_maker(closure.role) and not is_awaited:
        return None
    return owner if runs_only_in_callbacks(context, owner) else None


def _lender(state: Use) -> Function | None:
    """For a state that is put in a struct."""
    variable, role = places.place_of(state.site), state.role
    owner = variable.scope.function if isinstance(variable, Variable) else None
    if not (owner and states.has_callback_signature(owner) and variable in owner.parameters):
        return None
    is_passing = isinstance(role, Listed) and not _may_be_kept(Use(role.literal), _MOST_HOPS)
    return owner if is_passing else None


def _may_be_kept(value: Use, hops: int) -> bool:
    """Whether a value may outlive the function which made it."""
    match value.role:
        case Derived(result):
            return _may_be_kept(Use(result), hops)
        case Stored(Variable(is_global=False) as variable) if hops:
            return any(_may_be_kept(each, hops - 1) for each in uses.of_place(variable))
        case Passed(call):
            return call.is_statement or target_of(call).name.startswith("lua")
        case None | Received():
            return False
    return True


def waits_for_group(starter: Function | None) -> bool:
    calls = reach.calls_in(starter) if starter else []
    return any(target_of(call).name == "sync.WaitGroup.Wait" for call in calls)


def _outlives_its_maker(role: Role) -> bool:
    """Whether a function value is started, or put where Go code can find it at any time."""
    match role:
        case Stored(place, target):
            return holders.outlives_calls(
                place or (places.collection_of(target) if target else None)
            )
        case Derived(result):
            return _outlives_its_maker(Use(result).role)
    return not isinstance(role, Passed)


def runs_only_in_callbacks(
    context: Context, function: Function, levels: int = _MOST_LEVELS
) -> bool:
    if roles.is_callback(context, function):
        return True
    found = context.once(roles.users, function) if levels else []
    return bool(found) and all(
        isinstance(use.role, Called)
        and use.user is not None
        and runs_only_in_callbacks(context, use.user, levels - 1)
        for use in found
    )
