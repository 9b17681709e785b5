"""What an expression names that can keep a value: a variable, or a field of a struct."""

from typing import NamedTuple

from pushcheck.go import inference, names, syntax, types
from pushcheck.go.scope import Site, Type, Variable
from pushcheck.go.syntax import children


class FieldOf(NamedTuple):
    """One field of every value of a struct type."""

    owner: Type  # never a pointer
    name: str


type Place = Variable | FieldOf


def place_of(site: Site) -> Place | None:
    """The variable or field that an expression names."""
    node, scope = syntax.unwrapped(site.node), site.scope
    for found in names.entities(node, scope):
        return found if isinstance(found, Variable) else None
    member = inference.member_of(node, scope) if node.type in names.SELECTORS else None
    if member is None or not member.field:
        return None
    return field_of(member.owner, scope.file.text(children(node)[1]))


def collection_of(element: Site) -> Place | None:
    """The place that has the map or slice in `m[k]`."""
    whole = element.node.child_by_field_name("operand")
    return place_of(Site(whole, element.scope) if whole else element)


def field_of(owner: Type | None, name: str) -> FieldOf | None:
    is_named = owner is not None and owner.scope is not None and name in types.fields(owner)
    return FieldOf(owner._replace(is_pointer=False), name) if owner and is_named else None


def size_of_value(variable: Variable) -> int:
    """In bytes, of what its declaration gives it."""
    node = variable.value_node
    return node.end_byte - node.start_byte if node and not variable.index else 0


def is_written_out(variable: Variable, *, with_calls: bool) -> bool:
    """Whether its declaration gives it a literal or a name, whose value shows without running."""
    kind = syntax.unwrapped(variable.value_node).type if variable.value_node else ""
    is_call = with_calls and kind == "call_expression"
    return is_call or kind.endswith("_literal") or kind in names.NAMES or kind in names.SELECTORS
