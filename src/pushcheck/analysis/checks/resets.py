"""Who else clears the stack of a state that lives on."""

from collections.abc import Iterable, Iterator

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import exposure, holders, roles
from pushcheck.analysis.checks.leftovers import Leftover
from pushcheck.analysis.checks.trials import Trial, attempt
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.symbols import Answer, Symbol, lineage
from pushcheck.analysis.interpreter.events import Called, Reset, Supplied
from pushcheck.analysis.interpreter.run import PLAIN, Context
from pushcheck.analysis.models.catalog import CALLS_LUA, with_effect
from pushcheck.analysis.targets import target_of
from pushcheck.go import inference, methods, places, types, uses
from pushcheck.go.places import FieldOf, Place
from pushcheck.go.program import Package
from pushcheck.go.scope import Function, Site, Type
from pushcheck.go.usage import Returned
from pushcheck.go.uses import Use

_MOST_HOPS = 3


def is_reset_by_pool(result: Trial, left: Leftover) -> bool:
    """A helper empties the state as it is taken or given back, if only on its usual path."""
    is_pooled = bool(left.key.root.born) or holders.is_shared(left.key)
    if left.piles_up or not is_pooled:
        return False
    start = left.slots.act.via.site.start  # a deferred release is written before the call too
    return any(each.act.helper and each.act.via.site.start < start for each in _emptyings(result))


def resetter(context: Context, key: Symbol, function: Function) -> Function | None:
    """Another function that empties the state which is kept in the same place."""
    for place in _places(key):
        for user in context.once(_resetting_users, place):
            result = context.once(attempt, user, False, PLAIN)
            if (
                user is not function
                and not _only_tidies_up(result)
                and (_empties(result, place, key) or _may_reset_untyped(user))
            ):
                return user
    return None


def sets_top_of(function: Function, key: Symbol) -> bool:
    """Whether it calls SetTop on the variable or field that has this state, or on an element."""
    place = holders.place_of(key)
    return place is not None and any(
        place_in(Site(call.operand, call.site.scope)) == place
        for call in reach.calls_in(function)
        if call.operand and target_of(call).model.effect == "set_top"
        for place_in in (places.place_of, places.collection_of)
    )


def any_resetter(context: Context, home: Package) -> Function | None:
    """One that empties the state in any field or package variable, here or across an import."""
    sites = (
        site
        for name in ("SetTop", "GetTop")
        for file in context.program.once(context.program.files_with, name.encode())
        if not file.is_test and _are_linked(file.package, home)
        for site in uses.sites_of(file, name)
    )
    for user in dict.fromkeys(filter(None, (site.scope.function for site in sites))):
        if not may_reset(user, hops=0):
            continue
        if only_pops(user) and not (user.results or user.is_literal):
            return user  # it may be handed any state
        result = context.once(attempt, user, False, PLAIN)
        emptied = (holders.place_of(each.key) for each in _emptyings(result))
        if any(map(holders.outlives_calls, emptied)) and not _only_tidies_up(result):
            return user
    return None


def _are_linked(one: Package, other: Package) -> bool:
    return one is other or one in other.dependencies or other in one.dependencies


def has_taker(context: Context, place: Place) -> bool:
    """Whether some function lets other packages get at the state, or takes slots for them."""
    return any(
        isinstance(use.role, Returned)
        or (use.user and (only_pops(use.user) or _calls_what_is_left(context, use.user)))
        for use in uses.of_place(place)
    )


def _calls_what_is_left(context: Context, function: Function) -> bool:
    if not reach.has_effect(function, *CALLS_LUA):
        return False
    takers = context.once(attempt, function, False, PLAIN).observed(Supplied)
    return any(target_of(each.act.call).model.effect in CALLS_LUA for each in takers)


def only_pops(function: Function) -> bool:
    pops = reach.has_effect(function, "pop", "set_top")
    return pops and not reach.has_effect(function, *CALLS_LUA)


def _emptyings(result: Trial) -> list[Reset]:
    """Of states that have been used before."""
    return [each for each in result.observed(Reset) if not (each.is_close or is_new(each.key))]


def _only_tidies_up(result: Trial) -> bool:
    """One that asks for results resets for its own sake, and need not run between the others."""
    calls = (each.call for each in result.observed(Called) if not each.call.act.helper)
    return any(call.wanted != 0 and not call.runs_chunk for call in calls)


def _empties(result: Trial, place: Place, key: Symbol) -> bool:
    emptied = [each.key for each in _emptyings(result)]
    is_pool = holders.is_shared(key) and not states.is_state(_type_of(place))
    return any(is_pool or place in _places(each) or _is_from_interface(each) for each in emptied)


def _is_from_interface(key: Symbol) -> bool:
    """Then a getter of any place may have given it."""
    return isinstance(key, Answer) and target_of(key.call).kind == "interface"


def _places(key: Symbol) -> list[Place]:
    """A state in a field may also be found through the pool of what has that field."""
    pool = [key.root] if holders.is_shared(key) else []
    found = map(holders.place_of, (key, *pool, *filter(holders.is_element, lineage(key))))
    lasting = (p for p in found if p and (isinstance(p, FieldOf) or p.kind != "parameter"))
    return list(dict.fromkeys(lasting))


def _type_of(place: Place) -> Type | None:
    if isinstance(place, FieldOf):
        return types.fields(place.owner)[place.name].type
    return inference.of_variable(place)


def _resetting_users(context: Context, place: Place) -> list[Function]:
    found: Iterable[Function | None]
    if isinstance(place, FieldOf) and types.fields(place.owner)[place.name].is_embedded:
        found = methods.methods_in(place.owner)  # which use it without naming it
    else:
        direct = list(uses.of_place(place))
        every = [*direct, *_through_getters(context, direct)]
        found = (use.user for use in every if not use.site.is_in_test)
    users = dict.fromkeys(roles.runner(context, each) for each in found if each)
    return list(filter(may_reset, users))


def _through_getters(context: Context, direct: Iterable[Use]) -> Iterator[Use]:
    """The uses of the functions that return what a place holds."""
    for use in direct:
        if isinstance(role := use.role, Returned):
            yield from context.once(roles.users, role.function)


def _may_reset_untyped(function: Function) -> bool:
    """On a value whose type is out of sight, so that no run takes it for a state."""
    return any(call.name in with_effect("set_top") for call in exposure.untyped_calls(function))


def may_reset(function: Function, hops: int = _MOST_HOPS) -> bool:
    if reach.has_effect(function, "set_top") or _may_reset_untyped(function):
        return True
    if reach.has_effect(function, "get_top") and reach.has_effect(function, "pop"):
        return True
    helpers = filter(reach.touches_state, reach.callees(function)) if hops else ()
    return any(may_reset(each, hops - 1) for each in helpers)
