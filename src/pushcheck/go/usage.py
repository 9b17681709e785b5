"""The role of an expression: what the code around it does with its value."""

from typing import NamedTuple

from pushcheck.go import inference, names, syntax, types
from pushcheck.go.expressions import lowered
from pushcheck.go.ir import Call, Expression
from pushcheck.go.places import Place, field_of, place_of
from pushcheck.go.scope import Function, Site, Type, Variable
from pushcheck.go.syntax import Node, children, field

_TRANSPARENT = frozenset(
    {"parenthesized_expression", "generic_type", "type_instantiation_expression", "literal_element"}
)


_CALLS = ("call_expression", "type_conversion_expression")


class Called(NamedTuple):
    call: Call
    is_started: bool  # as a goroutine


class Passed(NamedTuple):
    call: Call
    position: int


class Received(NamedTuple):
    """A method is called on it."""

    call: Call


class Stored(NamedTuple):
    place: Place | None  # None for an element, or a field of a type out of sight
    target: Site | None = None  # unless it is declared
    key: Expression = None  # of that element


class Listed(NamedTuple):
    """It is an element of a composite literal."""

    literal: Site
    key: Expression  # a constant, if it is in a map
    place: Place | None  # if it is in a struct
    siblings: tuple[tuple[str, Site], ...]  # the others of that struct, with their keys


class Returned(NamedTuple):
    function: Function
    position: int


class Derived(NamedTuple):
    """It is converted, asserted, added to or has its address taken, which gives another value."""

    result: Site
    is_address: bool = False


class Assigned(NamedTuple):
    """It is on the left."""

    value: Site | None  # None for one of several results, or a step such as `+=`


class Ignored(NamedTuple):
    """It is the result of a call that stands as a statement."""

    statement: Site


type Role = (
    Called | Passed | Received | Stored | Listed | Returned | Derived | Assigned | Ignored | None
)


def role_of(site: Site) -> Role:
    node, scope = site
    while (parent := node.parent) and (parent.type in _TRANSPARENT or _is_generic(parent, site)):
        node = parent
    holder = parent.parent if parent else None
    if parent is None or holder is None:
        return None
    match parent.type:
        case "call_expression" | "type_conversion_expression" | "argument_list":
            return _in_call(node, Site(holder if parent.type == "argument_list" else parent, scope))
        case "selector_expression" if holder.type in _CALLS:
            call = lowered(Site(holder, scope))
            return Received(call) if isinstance(call, Call) else None
        case "expression_list":
            return _in_list(node, parent, Site(holder, scope))
        case "keyed_element":
            return _in_literal(parent, Site(holder, scope))
        case "literal_value":
            return _in_literal(node, Site(parent, scope))
        case "inc_statement" | "dec_statement":
            return Assigned(None)
        case "expression_statement":
            return Ignored(Site(parent, scope))
        case "send_statement" if children(parent)[1] == node:
            return Stored(None, Site(children(parent)[0], scope))
        case "type_assertion_expression":
            return Derived(Site(parent, scope))
        case "unary_expression" | "binary_expression":
            operator = field(parent, "operator").type
            is_address = parent.type == "unary_expression" and operator == "&"
            return (
                Derived(Site(parent, scope), is_address) if is_address or operator == "+" else None
            )
    return None


def _is_generic(parent: Node, site: Site) -> bool:
    if parent.type != "index_expression" or children(parent)[0] != site.node:
        return False
    return any(isinstance(found, Function) for found in names.entities(*site))


def _in_call(node: Node, site: Site) -> Role:
    call = lowered(site)
    if not isinstance(call, Call):
        return (
            Derived(site)
            if inference.converted_to(inference.callee_of(*site), site.scope)
            else None
        )
    if node in call.argument_nodes:
        return Passed(call, call.argument_nodes.index(node))
    return Called(call, site.node.parent is not None and site.node.parent.type == "go_statement")


def _in_list(node: Node, listed: Node, statement: Site) -> Role:
    holder, scope = statement
    position = children(listed).index(node)
    if holder.type == "return_statement":
        return Returned(scope.function, position) if scope.function else None
    left = holder.child_by_field_name("left")
    if left == listed:
        values = children(holder.child_by_field_name("right"))
        operator = holder.child_by_field_name("operator")
        is_plain = len(values) == len(children(left)) and (not operator or operator.type == "=")
        return Assigned(Site(values[position], scope) if is_plain else None)
    targets = children(left) if left else syntax.names(holder)
    if position >= len(targets) or holder.type in ("expression_case", "const_spec"):
        return None
    target = Site(targets[position], scope)
    if holder.type != "assignment_statement":
        declared = scope.local(target.text, holder.end_byte)
        found = declared or names.declared_in(scope.file, target.text)
        return Stored(found if isinstance(found, Variable) else None)
    index = target.node.child_by_field_name("index")
    return Stored(place_of(target), target, lowered(Site(index, scope)) if index else None)


def _in_literal(element: Node, body: Site) -> Role:
    node, scope = body
    of, elements = _type_of_literal(body), children(node)
    outer = node.parent if node.parent and node.parent.type == "composite_literal" else node
    pairs = [children(each) if each.type == "keyed_element" else [each] for each in elements]
    pair = pairs[elements.index(element)]
    if types.kind_of(types.underlying(of)) in ("map", "slice", "array"):
        key = lowered(Site(pair[0], scope)) if len(pair) > 1 else None
        return Listed(Site(outer, scope), key, None, ())
    declared = [*types.fields(of), *[""] * len(pairs)]
    keys = [scope.file.text(p[0]) if len(p) > 1 else declared[at] for at, p in enumerate(pairs)]
    named = [(key, Site(each[-1], scope)) for key, each in zip(keys, pairs, strict=True)]
    own = named.pop(elements.index(element))[0]
    member = types.member(of, own, scope.file.program.libraries)  # the key may be promoted
    place = field_of(member.owner, own) if member else None
    return Listed(Site(outer, scope), own.encode(), place, tuple(named))


def _type_of_literal(body: Site) -> Type | None:
    holder = body.node.parent
    while holder and holder.type in ("literal_element", "keyed_element"):
        holder = holder.parent
    if holder is None or holder.type == "composite_literal":
        return types.written(holder.child_by_field_name("type"), body.scope) if holder else None
    return types.element(_type_of_literal(Site(holder, body.scope)))
