"""Finds the callback whose own state some code uses. The VM clears that when the callback ends."""

from typing import NamedTuple

from pushcheck.analysis import states
from pushcheck.analysis.checks import holders, occasions, registries, roles
from pushcheck.analysis.checks.fates import Fate, assumed, gravest, named
from pushcheck.analysis.domain.symbols import Input, Symbol
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import flow, places, uses
from pushcheck.go.places import FieldOf
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Derived, Listed, Passed, Received, Role, Stored
from pushcheck.go.uses import Use

_MOST_HOPS = 3


class _Loan(NamedTuple):
    lender: Function
    value: Use  # that has its state
    may_be_kept: bool


def of_field(context: Context, key: Symbol, user: Function) -> Fate | None:
    """For a state in a field, if only callbacks put one there. `user` leaves slots on it."""
    place = holders.place_of(key)
    if not isinstance(place, FieldOf):
        return None
    try:
        loans = [_in_struct(Use(source)) for source in flow.sources(place)]
    except flow.OpenEndedError:
        return None
    is_method = isinstance(key.root, Input) and key.root.source is user.receiver
    fates = [
        loan and _fate(context, loan, user.short_name if is_method else None) for loan in loans
    ]
    return gravest(filter(None, fates)) if fates and all(fates) else None


def of_closure(context: Context, closure: Use, key: Symbol) -> Fate | None:
    """For a state that a function value has captured from a callback."""
    owner = holders.receiving_function(key)
    if not (owner and states.takes_state(owner) and roles.callbacks_above(context, owner)):
        return None
    is_awaited = isinstance(closure.role, Called) and occasions.waits_for_group(closure.user)
    may_be_kept = _outlives_its_maker(closure.role) and not is_awaited
    return _fate(context, _Loan(owner, closure, may_be_kept), "")


def _fate(context: Context, loan: _Loan, method: str | None) -> Fate | None:
    """None for a value that is kept, unless only callbacks are seen to run it."""
    later = None if method is None else registries.fate(context, loan.value, loan.lender, method)
    if loan.may_be_kept:
        return later if later and later.kind == "assumed" else None
    return later or assumed("inside-callback", named(loan.lender))


def _in_struct(state: Use) -> _Loan | None:
    """For a state that is put in a struct."""
    variable, role = places.place_of(state.site), state.role
    owner = variable.scope.function if isinstance(variable, Variable) else None
    if not (owner and states.has_callback_signature(owner) and variable in owner.parameters):
        return None
    if not isinstance(role, Listed):
        return None
    return _Loan(owner, Use(role.literal), _may_be_kept(Use(role.literal), _MOST_HOPS))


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
