"""Follows a closure or an object that a callback stores, to the calls that run it later."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import holders, occasions, resets, roles
from pushcheck.analysis.checks.fates import Fate, assumed, declaration_of, gravest, named
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import containers, inference, places, uses
from pushcheck.go.ir import Call, Expression
from pushcheck.go.places import FieldOf, Place
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Derived, Listed, Passed, Received, Returned, Stored
from pushcheck.go.uses import Use

_MOST_HOPS = 12
_MOST_USES = 400


class _Entry(NamedTuple):
    store: Use
    registry: Place  # which outlives the callback
    field: Place | None  # that has the value, if a struct with it is stored
    is_labelled: bool  # a constant goes with it, which may be the key that only some calls ask for


def fate(context: Context, value: Use, maker: Function, method: str = "") -> Fate | None:
    """For a value that has the state of `maker`. None unless it is seen to stay when that ends.

    `method` is the one that leaves slots, if the value is no function.
    """
    own = [maker.receiver] if maker.receiver and states.has_callback_signature(maker) else []
    found = _Search(maker).entries(value, frozenset(own), None, _MOST_HOPS)
    fates = [
        _unless_reset(context, each, entry)
        for entry in dict.fromkeys(found)
        if not _may_be_withdrawn(entry, maker)
        for each in _fates(context, entry, maker, method)
    ]
    return gravest(fates) if fates else None


def _unless_reset(context: Context, found: Fate, entry: _Entry) -> Fate:
    """Nothing tells where the host keeps a callback's state, so any reset may be of that."""
    home = entry.store.site.scope.file.package
    if found.kind == "leak" and (resetter := context.once(resets.any_resetter, home)):
        return assumed("reset-between-runs", named(resetter))
    return found


class _Search(NamedTuple):
    maker: Function
    has_constant: bool = False  # a call on the way is given one

    def entries(
        self, value: Use, lasting: frozenset[Variable], field: Place | None, hops: int
    ) -> Iterator[_Entry]:
        """`lasting` has the inputs that are known to outlive the maker."""
        further, search = containers.onwards(value), self
        match value.role:
            case Derived(result):
                further = [Use(result)]
            case Listed(literal, place=place):
                further, field = [Use(literal)], field or place
            case Passed(call):
                further, lasting = _in_callees(value), lasting | self._lasting_inputs(call, lasting)
                search = self._replace(
                    has_constant=self.has_constant or any(map(_is_constant, call.arguments))
                )
            case Stored(_, target, key) as role if place := _place_of(role):
                if target and self._outlives(containers.root_of(target), lasting):
                    is_labelled = _is_constant(key) or (self.has_constant and not role.place)
                    yield _Entry(value, place, field, is_labelled)
                elif isinstance(place, Variable):
                    further = [u for u in uses.of_place(place) if u.site.start > value.site.start]
        for each in further if hops else ():
            yield from search.entries(each, lasting, field, hops - 1)

    def _outlives(self, variable: Variable | None, lasting: frozenset[Variable]) -> bool:
        if variable is None:
            return False
        home = variable.scope.function
        is_outer = home is None or (home is not self.maker and home.contains(self.maker.site))
        return is_outer or variable in lasting

    def _lasting_inputs(self, call: Call, lasting: frozenset[Variable]) -> set[Variable]:
        given = occasions.operands(call)
        return {
            variable
            for callee in target_of(call).functions
            if len(callee.inputs) == len(given)
            for variable, site in zip(callee.inputs, given, strict=True)
            if self._outlives(containers.root_of(site), lasting)
        }


def _is_constant(value: Expression) -> bool:
    return isinstance(value, int | bytes)


def _place_of(role: Stored) -> Place | None:
    return role.place or (places.collection_of(role.target) if role.target else None)


def _in_callees(argument: Use) -> list[Use]:
    role = argument.role
    assert isinstance(role, Passed)
    return [
        use
        for callee in target_of(role.call).functions
        for parameter in callee.parameters[: role.position + 1][-1:]
        for use in uses.of_place(parameter)
    ]


def _may_be_withdrawn(entry: _Entry, maker: Function) -> bool:
    """Before the maker ends, it may take the value out again, or wait until that has been run."""
    near, store = occasions.nearby(maker), entry.store
    calls = (call for each in near for call in reach.calls_in(each))
    if sum(store.user in target_of(call).functions for call in calls) > 1:
        return True  # the other call may put back what was there
    return any(map(occasions.waits, near)) or any(
        containers.is_emptied(use) or (containers.is_assigned(use) and not _prepares(use, store))
        for use in uses.of_place(entry.registry)
        if any(each.contains(use.site) for each in near)
    )


def _prepares(assigned: Use, store: Use) -> bool:
    return assigned.user is store.user and assigned.site.start < store.site.start


def _fates(context: Context, entry: _Entry, maker: Function, method: str) -> Iterator[Fate]:
    start, first = entry.field or entry.registry, _origin(entry, maker)
    pending = [(use, _found_at(use, first)) for use in uses.of_place(start)]
    seen = set(pending)
    while pending:
        use, origin = pending.pop()
        role = use.role
        if use.site.is_in_test or (isinstance(role, Stored) and _place_of(role) == start):
            continue
        if isinstance(role, Received if method else Called):
            if use.user and (not method or role.call.name == method):
                yield from occasions.fates(context, role, origin)
        elif len(seen) > _MOST_USES or (further := _onwards(context, use)) is None:
            kept = f"it is kept in {holders.name_of(entry.registry)}"
            yield Fate("undecided", f"{kept}, and cannot be followed to all that runs it")
        else:
            origin = origin._replace(is_sure=origin.is_sure and not _is_mixed(context, use, origin))
            pending += [(each, origin) for each in further if (each, origin) not in seen]
            seen.update((each, origin) for each in further)


def _origin(entry: _Entry, maker: Function) -> occasions.Origin:
    """A field stands for that of every value of its type, so only the host's own is sure."""
    place, host = entry.registry, declaration_of(maker).receiver
    is_own = not isinstance(place, FieldOf) or (
        host is not None and places.field_of(inference.of_variable(host), place.name) == place
    )
    is_sure = is_own and not (entry.field or entry.is_labelled or containers.is_sent(entry.store))
    removers = frozenset(
        use.user
        for use in uses.of_place(place)
        if use.user and (containers.is_emptied(use) or containers.is_assigned(use))
    )
    return occasions.Origin(place, removers, None, is_sure)


def _found_at(use: Use, origin: occasions.Origin) -> occasions.Origin:
    if not isinstance(origin.registry, FieldOf):
        return origin
    holder = containers.root_of(use.site)
    return origin._replace(holder=holder, is_sure=origin.is_sure and holder is not None)


def _is_mixed(context: Context, value: Use, origin: occasions.Origin) -> bool:
    """Whether it goes where other code puts other values, which its calls may be meant for."""
    match value.role:
        case Passed(call):
            return any(len(context.once(roles.users, f)) > 1 for f in target_of(call).functions)
        case Returned():
            return origin.holder is not None
        case Listed(place=place):
            return isinstance(place, FieldOf)
        case Stored() as role:
            place = _place_of(role)
            return isinstance(place, FieldOf) or (
                bool(origin.holder) and holders.outlives_calls(place)
            )
    return False


def _onwards(context: Context, value: Use) -> list[Use] | None:
    """The other expressions that give it, or have it as an element. None if it is lost."""
    match value.role:
        case Derived(result):
            return [Use(result)]
        case Listed(literal, place=place):
            return list(uses.of_place(place)) if isinstance(place, FieldOf) else [Use(literal)]
        case Stored() as role:
            return list(uses.of_place(place)) if (place := _place_of(role)) else None
        case Passed():
            return _in_callees(value) or None
        case Returned(getter, position=0):
            found = [use.role for use in context.once(roles.users, getter)]
            calls = [Use(each.call.site) for each in found if isinstance(each, Called)]
            return calls if calls and len(calls) == len(found) else None
        case Returned() | Received():
            return None
    return containers.onwards(value)
