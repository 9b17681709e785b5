"""Follows values backwards: what a variable, a field or an element may have been given."""

from collections.abc import Iterator

from pushcheck.go import inference, names, places, types, uses
from pushcheck.go.expressions import lowered
from pushcheck.go.places import FieldOf, Place
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.go.syntax import children, field, unwrapped
from pushcheck.go.usage import Assigned, Called, Derived
from pushcheck.go.uses import Use

_MOST_TARGETS = 12
_MOST_HOPS = 4
_PLAIN_KINDS = ("int", "bool", "string")


class OpenEndedError(Exception):
    """Code out of sight, or code that is not understood, may supply a value too."""


def sources(place: Place) -> Iterator[Site]:
    """The expressions in sight whose values a place may be given."""
    if isinstance(place, FieldOf):
        yield from (use.site for use in uses.in_literals(place))
    elif place.kind == "range" or place.index:
        raise OpenEndedError
    elif place.kind == "parameter":
        yield from _arguments(place)
    elif place.value_node:
        yield Site(place.value_node, place.scope)
    for use in uses.of_place(place):
        yield from _assigned(use)


def _arguments(parameter: Variable) -> Iterator[Site]:
    function = parameter.scope.function
    if not function or function.is_variadic or parameter not in function.parameters:
        raise OpenEndedError
    for use in uses.of_function(function):
        role = use.role
        if not (use.is_sure and isinstance(role, Called)):
            raise OpenEndedError
        if len(role.call.arguments) != len(function.parameters):
            raise OpenEndedError
        yield role.call.argument(function.parameters.index(parameter))


def _assigned(use: Use) -> Iterator[Site]:
    match use.role:
        case Assigned(Site() as value):
            yield value
        case Assigned() | Derived(is_address=True):
            raise OpenEndedError


def possible_functions(value: Site) -> tuple[Function, ...]:
    """None at all if some are out of sight, or if there are too many to be worth following."""
    found: dict[Function, None] = {}
    try:
        for function in _functions(value, _MOST_HOPS):
            found[function] = None
            if len(found) > _MOST_TARGETS:
                return ()
    except OpenEndedError:
        return ()
    return tuple(found)


def may_get_only_constants(parameter: Variable) -> bool:
    """Whether it is of a plain type, and all the callers of its function are in sight."""
    function = parameter.scope.function
    is_private = function is not None and not (function.is_literal or function.is_exported)
    return is_private and types.kind_of(inference.of_variable(parameter)) in _PLAIN_KINDS


def constants_given(parameter: Variable) -> tuple[int | bytes, ...]:
    """All the values that it can have. None at all unless each is a constant in sight."""
    if not may_get_only_constants(parameter) or uses.is_reassigned(parameter):
        return ()
    try:
        given = list(_arguments(parameter))
    except OpenEndedError:
        return ()
    found = [each for each in map(lowered, given) if isinstance(each, (int, bytes))]
    return tuple(dict.fromkeys(found)) if len(found) == len(given) else ()


def _functions(value: Site, hops: int) -> Iterator[Function]:
    node, scope = value = Site(unwrapped(value.node), value.scope)
    if node.type == "func_literal" and (literal := scope.at(node).function):
        yield literal
        return
    method = inference.method_expressed(node, scope) if node.type in names.SELECTORS else None
    named = (method,) if method else names.entities(node, scope)
    if named and isinstance(function := named[0], Function) and function.body:
        yield function
    elif node.type != "nil":
        if not hops:
            raise OpenEndedError
        is_element = node.type == "index_expression"
        holder = Site(field(node, "operand"), scope) if is_element else value
        place = _private_place(holder)
        for source in _elements(place) if is_element else sources(place):
            yield from _functions(source, hops - 1)


def _private_place(site: Site) -> Place:
    """One that no other package can give a value."""
    place = places.place_of(site)
    if place is None:
        raise OpenEndedError
    owner = None if isinstance(place, FieldOf) else place.scope.function
    is_parameter = isinstance(place, Variable) and place.kind == "parameter"
    if (owner.is_exported and is_parameter) if owner else place.name[:1].isupper():
        raise OpenEndedError
    return place


def _elements(table: Place) -> Iterator[Site]:
    """Of a map or slice that is only ever indexed, measured or ranged over."""
    if not (isinstance(table, Variable) and table.kind == "variable"):
        raise OpenEndedError
    if not table.value_node or table.value_node.type != "composite_literal":
        raise OpenEndedError
    body = Site(field(table.value_node, "body"), table.scope)
    yield from (use.site for use in uses.elements_of(body))
    for use in uses.of_place(table):
        parent = use.site.node.parent
        if parent and parent.type == "index_expression" and children(parent)[0] == use.site.node:
            yield from _assigned(Use(Site(parent, use.site.scope)))
        elif use.role is not None:
            raise OpenEndedError
