"""Tells whether a switch with no default can be passed without running a case."""

from pushcheck.analysis import lexical
from pushcheck.analysis.api import READERS
from pushcheck.analysis.state import State
from pushcheck.analysis.values import Symbol, Value
from pushcheck.go import types
from pushcheck.go.scope import Entity, Site, Type, Variable
from pushcheck.go.syntax import Node, children, field


def is_exhaustive(switch: Site) -> bool:
    """Whether the cases name both booleans, or every constant that is declared with their type."""
    labels = _labels(switch)
    if {label.type for label in labels} == {"true", "false"}:
        return True
    named: list[Entity] = []
    for label in labels:
        named += types.entities(label, switch.scope)[:1] or [Type("")]
    first = named[0] if named else None
    if not (isinstance(first, Variable) and first.kind == "constant" and first.type_node):
        return False
    file, wanted = first.scope.file, first.scope.file.text(first.type_node)
    siblings = first.scope.names if first.scope.node else file.declarations
    return wanted not in types.BUILT_IN_TYPES and all(
        other in named
        for other in siblings.values()
        if isinstance(other, Variable) and other.kind == "constant" and other.name != "_"
        if other.type_node and file.text(other.type_node) == wanted
    )


def may_be_exhaustive(switch: Site, subject: Value, state: State) -> bool:
    """Whether something out of sight may keep the subject to the values of the cases."""
    labels = _labels(switch)
    if len(labels) > 1 and all(_is_unseen_constant(Site(each, switch.scope)) for each in labels):
        return True
    tag = switch.node.child_by_field_name("value")
    if not (tag and isinstance(subject, Symbol)):
        return False
    if switch.node.type == "type_switch_statement":
        is_narrowed = subject.is_blurred or subject.key in READERS or _is_boxed(tag, switch)
        return is_narrowed or _is_own_interface(tag, switch) or _covers_json(switch)
    is_code = subject.made_by is not None and all(each.type == "int_literal" for each in labels)
    tested = (symbol for form in state.facts for symbol, _ in form)
    return is_code or tag.type == "index_expression" or any(_is_about(s, subject) for s in tested)


def _is_boxed(tag: Node, switch: Site) -> bool:
    """A helper's `any` holds what its callers pass, which may be of few types."""
    function, of = switch.scope.function, types.type_of(tag, switch.scope)
    parameters = function.parameters if function else []
    is_generic = bool(function and function.node.child_by_field_name("type_parameters"))
    written = (switch.scope.file.text(each.type_node) for each in parameters if each.type_node)
    takes_any = any(text.replace(" ", "").endswith(("any", "interface{}")) for text in written)
    is_helper = function is not None and not lexical.calls_lua(function.source)
    return is_helper and (takes_any or is_generic) and not (of and of.name == "LValue")


def _covers_json(switch: Site) -> bool:
    cases = (case.children_by_field_name("type") for case in switch.node.named_children)
    names = {switch.scope.file.text(node).partition("[")[0] for case in cases for node in case}
    return names >= {"nil", "bool", "float64", "string", "", "map"}


def _is_own_interface(tag: Node, switch: Site) -> bool:
    """The cases may name every type that implements an interface of the repository."""
    of = types.type_of(tag, switch.scope)
    definition = types.underlying(of)
    has_methods = definition is not None and bool(children(definition.node))
    return of is not None and of.name != "LValue" and has_methods


def _labels(switch: Site) -> list[Node]:
    cases = (case for case in switch.node.named_children if case.type == "expression_case")
    return [label for case in cases for label in children(field(case, "value"))]


def _is_unseen_constant(label: Site) -> bool:
    """Less Lua's types, of which there are known to be nine."""
    is_qualified = label.node.type == "selector_expression"
    return is_qualified and ".LT" not in label.text and not types.entities(*label)


def _is_about(symbol: Symbol | None, subject: Symbol) -> bool:
    """Whether it is the answer of a call that got the subject, or is looked up by it."""
    while symbol and not (type(symbol.key) is tuple and subject in symbol.key):
        symbol = symbol.whole
    return symbol is not None
