"""What holds a state between the runs of a function, and who else resets it."""

from collections.abc import Iterator

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.trials import attempt
from pushcheck.analysis.domain.symbols import ELEMENT, Answer, Input, Made, Part, Symbol, lineage
from pushcheck.analysis.interpreter.events import Called, Reset
from pushcheck.analysis.interpreter.run import PLAIN, Context
from pushcheck.analysis.models.catalog import CALLS_LUA, LIBRARIES
from pushcheck.analysis.targets import target_of
from pushcheck.go import flow, inference, types, uses
from pushcheck.go.scope import Function, Site, Type, Variable
from pushcheck.go.uses import (
    Derived,
    FieldOf,
    Listed,
    Passed,
    Place,
    Received,
    Returned,
    Stored,
    Use,
)

_MOST_HOPS = 3


def place_of(key: Symbol) -> Place | None:
    """The variable or field that has the state, or has the collection or the pool that has it."""
    for symbol in lineage(key):
        if isinstance(symbol, Part) and isinstance(symbol.key, str):
            member = types.member(_type_of(symbol.whole), symbol.key, LIBRARIES)
            if member and member.field:
                return FieldOf(member.owner._replace(is_pointer=False), symbol.key)
        elif isinstance(symbol, Input) and isinstance(symbol.source, Variable):
            return symbol.source
        elif isinstance(symbol, Answer) and symbol.call.operand:
            return uses.place_of(Site(symbol.call.operand, symbol.call.site.scope))
    return None


def _type_of(symbol: Symbol) -> Type | None:
    if isinstance(symbol, Part):
        if symbol.place:
            return symbol.place.type
        whole = _type_of(symbol.whole)
        member = types.member(whole, symbol.key, LIBRARIES) if isinstance(symbol.key, str) else None
        return member.field.type if member and member.field else types.element(whole)
    if isinstance(symbol, Input) and isinstance(symbol.source, Variable):
        return inference.of_variable(symbol.source)
    return symbol.type if isinstance(symbol, Made) else None


def is_shared(key: Symbol) -> bool:
    """Whether it is one of several that a pool or a collection hands out."""
    return any(
        isinstance(s, Answer) or (isinstance(s, Part) and s.is_a(ELEMENT)) for s in lineage(key)
    )


def described(key: Symbol) -> str:
    place = place_of(key)
    if isinstance(place, FieldOf):
        name = f"the field {place.owner.name}.{place.name}"
    elif place is None:
        return "code out of sight"
    elif place.is_global:
        name = f"the package variable {place.name}"
    else:
        name = f"the {'parameter' if place.kind == 'parameter' else 'variable'} {place.name}"
    if isinstance(key, Answer):
        return f"what {key.call.callee_name} gives"
    return f"an element of {name}" if isinstance(key, Part) and key.is_a(ELEMENT) else name


def is_out_of_sight(key: Symbol) -> bool:
    """Whether code that may reset it has handed it out."""
    root = key.root
    if isinstance(root, Answer):
        return target_of(root.call).kind != "model"
    return not isinstance(root, (Input, Made))


def resetter(context: Context, key: Symbol, function: Function) -> Function | None:
    """Another function that empties the state which is kept in the same place."""
    for place in _places(key):
        for user in context.once(_resetting_users, place):
            result = context.once(attempt, user, False, PLAIN)
            emptied = [each.key for each in result.observed(Reset) if not each.is_close]
            calls = (each.call for each in result.observed(Called) if not each.call.act.helper)
            if any(call.wanted != 0 and not call.runs_chunk for call in calls):
                continue  # it only tidies up after itself, and need not run between the others
            is_same = any(place in _places(each) for each in emptied)
            is_pool = (
                bool(emptied) and not states.is_state(_type_of_place(place)) and is_shared(key)
            )
            if user is not function and (is_same or is_pool):
                return user
    return None


def _places(key: Symbol) -> list[Place]:
    """A state in a field may also be found through the pool of what has that field."""
    found = [place_of(key), place_of(key.root) if is_shared(key) else None]
    found += [
        place_of(each) for each in lineage(key) if isinstance(each, Part) and each.is_a(ELEMENT)
    ]
    lasting = (p for p in found if isinstance(p, FieldOf) or (p and p.kind != "parameter"))
    return list(dict.fromkeys(lasting))


def _type_of_place(place: Place) -> Type | None:
    if isinstance(place, FieldOf):
        return types.fields(place.owner)[place.name].type
    return inference.of_variable(place)


def _resetting_users(context: Context, place: Place) -> list[Function]:
    found = (use.user for use in uses.of_place(place) if not use.site.is_in_test)
    if isinstance(place, FieldOf) and types.fields(place.owner)[place.name].is_embedded:
        found = (each for each in uses.methods_in(place.owner))
    users = dict.fromkeys(roles.runner(context, each) for each in found if each)
    return [user for user in users if _may_reset(user, _MOST_HOPS)]


def _may_reset(function: Function, hops: int) -> bool:
    if reach.has_effect(function, "set_top"):
        return True
    if reach.has_effect(function, "get_top") and reach.has_effect(function, "pop"):
        return True
    helpers = filter(reach.touches_state, reach.callees(function)) if hops else ()
    return any(_may_reset(each, hops - 1) for each in helpers)


def lending_callback(key: Symbol) -> Function | None:
    """A callback whose own state this is, if it is only ever put in values that end with it."""
    place = place_of(key)
    if not isinstance(place, FieldOf):
        return None
    try:
        lenders = [_lender(Use(source)) for source in flow.sources(place)]
    except flow.OpenEndedError:
        return None
    return lenders[0] if lenders and all(lenders) else None


def _lender(state: Use) -> Function | None:
    variable, role = uses.place_of(state.site), state.role
    owner = variable.scope.function if isinstance(variable, Variable) else None
    is_own = (
        owner is not None and states.has_callback_signature(owner) and variable in owner.parameters
    )
    is_passing = isinstance(role, Listed) and not any(_keepers(Use(role.literal), _MOST_HOPS))
    return owner if is_own and is_passing else None


def _keepers(value: Use, hops: int) -> Iterator[Use]:
    """The uses that may make a value outlive the function which made it."""
    match value.role:
        case Derived(result):
            yield from _keepers(Use(result), hops)
        case Stored(Variable(is_global=False) as variable) if hops:
            for each in uses.of_place(variable):
                yield from _keepers(each, hops - 1)
        case Passed(call) if call.is_statement or target_of(call).name.startswith("lua"):
            yield value
        case None | Passed() | Received():
            pass
        case _:
            yield value


def has_taker(_: Context, place: Place) -> bool:
    """Whether some function lets other packages get at the state, or pops it for them."""
    for use in uses.of_place(place):
        user = use.user
        takes = (
            user
            and reach.has_effect(user, "pop", "set_top")
            and not reach.has_effect(user, *CALLS_LUA)
        )
        if takes or isinstance(use.role, Returned):
            return True
    return False
