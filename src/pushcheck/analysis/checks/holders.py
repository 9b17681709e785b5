"""What holds a state between the runs of a function."""

from pushcheck.analysis.checks.provenance import member_at
from pushcheck.analysis.domain.symbols import ELEMENT, Answer, Input, Made, Part, Symbol, lineage
from pushcheck.analysis.models.standard import RUN_ONCE
from pushcheck.analysis.targets import target_of
from pushcheck.go import flow, places
from pushcheck.go.expressions import lowered
from pushcheck.go.inference import callee_of
from pushcheck.go.ir import Call
from pushcheck.go.places import FieldOf, Place
from pushcheck.go.scope import Function, Site, Variable


def place_of(key: Symbol) -> Place | None:
    """The variable or field that has the state, or has the collection, pool or getter of it."""
    for symbol in lineage(key):
        if isinstance(symbol, Part) and (member := member_at(symbol)) and member.field:
            return FieldOf(member.owner._replace(is_pointer=False), str(symbol.key))
        if isinstance(symbol, Input) and isinstance(symbol.source, Variable):
            return symbol.source
        if isinstance(symbol, Answer) and target_of(symbol.call).kind == "value":
            return places.place_of(Site(callee_of(*symbol.call.site), symbol.call.site.scope))
        if isinstance(symbol, Answer) and symbol.call.operand:
            return places.place_of(Site(symbol.call.operand, symbol.call.site.scope))
    return None


def outlives_calls(place: Place | None) -> bool:
    """Whether it is a field or a package variable."""
    return isinstance(place, FieldOf) or (place is not None and place.is_global)


def receiving_function(key: Symbol) -> Function | None:
    """The function that has the state as a parameter."""
    variable = key.source if isinstance(key, Input) else None
    if isinstance(variable, Variable) and variable.kind == "parameter":
        return variable.scope.function
    return None


def is_parameter(key: Symbol, function: Function) -> bool:
    return isinstance(key, Input) and key.source in function.parameters


def is_element(symbol: Symbol) -> bool:
    return isinstance(symbol, Part) and symbol.is_a(ELEMENT)


def is_shared(key: Symbol) -> bool:
    """Whether it is one of several that a pool or a collection hands out."""
    return any(isinstance(each, Answer) or is_element(each) for each in lineage(key))


def is_out_of_sight(key: Symbol) -> bool:
    """Whether code that may reset it has handed it out."""
    root = key.root
    if isinstance(root, Answer):
        return target_of(root.call).kind != "model" and not is_kept_by_once(key)
    return not isinstance(root, Input | Made)


def is_kept_by_once(key: Symbol) -> bool:
    """Whether it comes from a package variable that `sync.OnceValue` has filled."""
    place = place_of(key.root) if isinstance(key.root, Answer) else None
    if not (isinstance(place, Variable) and place.is_global):
        return False
    try:
        given = list(map(lowered, flow.sources(place)))
    except flow.OpenEndedError:
        return False
    return bool(given) and all(isinstance(e, Call) and target_of(e).name in RUN_ONCE for e in given)


def described(key: Symbol) -> str:
    """To follow "the state in". Empty if it has no name."""
    place = place_of(key)
    if place is None:
        return ""
    return f"an element of {name_of(place)}" if is_element(key) else name_of(place)


def name_of(place: Place) -> str:
    if isinstance(place, FieldOf):
        return f"the field {place.owner.name}.{place.name}"
    if place.is_global:
        return f"the package variable {place.name}"
    return f"the {'parameter' if place.kind == 'parameter' else 'variable'} {place.name}"
