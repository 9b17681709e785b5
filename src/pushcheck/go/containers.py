"""How a value gets into a map, a slice or a channel, and out again. `usage` gives these no role."""

from pushcheck.go import inference, syntax, uses
from pushcheck.go.places import place_of
from pushcheck.go.scope import Site, Variable
from pushcheck.go.syntax import Node, children
from pushcheck.go.usage import Assigned
from pushcheck.go.uses import Use

_PARTS = ("index_expression", "slice_expression")


def onwards(value: Use) -> list[Use]:
    """What gives its elements, or a list to which it has been appended."""
    (node, scope), parent = value.site, value.site.node.parent
    if parent is None:
        return []
    if call := _given_to(value, "append"):
        return [Use(Site(call, scope))]
    if parent.type == "range_clause":
        names = children(parent.child_by_field_name("left"))
        found = (scope.local(scope.file.text(each), parent.end_byte) for each in names)
        return [use for each in found if isinstance(each, Variable) for use in uses.of_place(each)]
    is_receive = parent.type == "unary_expression" and parent.children[0].type == "<-"
    is_part = parent.type in _PARTS and children(parent)[0] == node
    return [Use(Site(parent, scope))] * (is_receive or is_part)


def is_emptied(container: Use) -> bool:
    """In whole or in part, by `delete` or `clear`."""
    return _given_to(container, "delete", "clear") is not None


def is_sent(value: Use) -> bool:
    """On a channel, which gives it out only once."""
    parent = value.site.node.parent
    return parent is not None and parent.type == "send_statement"


def is_assigned(container: Use) -> bool:
    """It, or one of its elements."""
    parent = container.site.node.parent
    parts = onwards(container) if parent and parent.type in _PARTS else []
    return isinstance(container.role, Assigned) or any(map(is_assigned, parts))


def root_of(part: Site) -> Variable | None:
    """The variable that an expression such as `a.b[c]` starts from."""
    if isinstance(place := place_of(part), Variable):
        return place
    whole = syntax.unwrapped(part.node).child_by_field_name("operand")
    return root_of(Site(whole, part.scope)) if whole else None


def _given_to(value: Use, *built_ins: str) -> Node | None:
    node, scope = value.site
    listed = node.parent
    listed = listed.parent if listed and listed.type == "variadic_argument" else listed
    call = listed.parent if listed and listed.type == "argument_list" else None
    if call is None or value.role is not None:  # a function of that name would give it one
        return None
    return call if scope.file.text(inference.callee_of(call, scope)) in built_ins else None
