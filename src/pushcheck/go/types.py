"""As much of Go's type system as finding a method takes. None stands for "cannot tell"."""

from typing import NamedTuple

from pushcheck.go import syntax
from pushcheck.go.program import Import
from pushcheck.go.scope import Entity, Function, Scope, Site, Type, Variable, parameters
from pushcheck.go.syntax import Node, children, field, unwrapped

INTEGERS = frozenset(
    [f"{sign}int{bits}" for sign in ("", "u") for bits in ("", 8, 16, 32, 64)] + ["byte", "rune"]
)
BUILT_IN_TYPES = INTEGERS | {
    *("any", "bool", "comparable", "complex64", "complex128", "error"),
    *("float32", "float64", "string", "uintptr"),
}
BUILT_IN = BUILT_IN_TYPES | {
    *("append", "cap", "clear", "close", "complex", "copy", "delete", "imag", "len", "make"),
    *("max", "min", "new", "panic", "print", "println", "real", "recover", "nil", "_"),
}
_ELEMENT_FIELDS = {
    "slice_type": "element",
    "array_type": "element",
    "implicit_length_array_type": "element",
    "map_type": "value",
    "channel_type": "value",
    "variadic_parameter_declaration": "type",
}
_MOST_HOPS = 60  # only a cycle of declarations, which Go rejects, takes more


class Member(NamedTuple):
    """A field or method. With neither `methods` nor `type`, it is of an interface or unseen."""

    path: tuple[str, ...]  # the embedded fields that lead to its owner
    owner: Type
    methods: tuple[Function, ...] = ()
    type: Type | None = None


def meanings(name: Node, scope: Scope) -> tuple[Entity, ...]:
    """What an identifier refers to: nothing if it is built in or out of sight."""
    file = scope.file
    text = file.text(name)
    if found := scope.local(text, name.start_byte):
        return (found,)
    if text in BUILT_IN:
        return (own,) if (own := file.glance(text)) else ()
    entities = file.find(text)
    for alias, imported in () if entities else file.imports:
        if alias == "." and (entities := imported.find(text)):
            break
    return entities


def package_named(node: Node, scope: Scope) -> Import | None:
    """The import that the left side of a selector stands for."""
    if node.type not in ("identifier", "package_identifier"):
        return None
    text = scope.file.text(node)
    return None if scope.local(text, node.start_byte) else scope.file.qualifier(text)


def dot_import(scope: Scope) -> Import | None:
    """Where a name that nothing in sight declares must come from."""
    dotted = [i for alias, i in scope.file.imports if alias == "." and not i.package]
    return max(dotted, key=lambda imported: "lua" in imported.path.lower(), default=None)


def entities(node: Node, scope: Scope) -> tuple[Entity, ...]:
    """What `name` or `package.name` refers to."""
    if node.type in ("identifier", "type_identifier"):
        return meanings(node, scope)
    if node.type in ("selector_expression", "qualified_type"):
        left, right = children(node)
        if imported := package_named(left, scope):
            return imported.find(scope.file.text(right))
    return ()


def written(node: Node | None, scope: Scope, hops: int = _MOST_HOPS) -> Type | None:
    """The type that a piece of syntax spells."""
    if node is None or not hops:
        return None
    node = unwrapped(node)
    match node.type:
        case "pointer_type" | "unary_expression" | "generic_type" | "index_expression":
            return written(children(node)[0], scope, hops)
        case "identifier" | "type_identifier" | "selector_expression" | "qualified_type":
            for found in entities(node, scope):
                if isinstance(found, Type) and found.is_alias and found.scope:
                    return written(found.node, found.scope, hops - 1)
                return found if isinstance(found, Type) else None
            return _unseen(node, scope)
    return Type("", node, scope)


def _unseen(node: Node, scope: Scope) -> Type | None:
    *left, last = children(node) or [node]
    name = scope.file.text(last)
    if not left and name in BUILT_IN_TYPES:
        return Type(name)
    imported = package_named(left[0], scope) if left else dot_import(scope)
    return Type(name, origin=imported.path) if imported else None


def defined_as(named: Type) -> Type | None:
    """The other type that a declaration such as `type A B` names."""
    is_name = named.node and named.node.type in ("type_identifier", "qualified_type")
    return written(named.node, named.scope) if is_name and named.scope else None


def underlying(named: Type | None) -> Type | None:
    for _ in range(_MOST_HOPS):
        if not (named and named.name and named.node and named.scope):
            return named
        named = written(named.node, named.scope)
    return None


def kind_of(of: Type | None) -> str:
    """The grammar's name for a type literal, the name of a type without a definition, or ""."""
    of = underlying(of)
    return "" if of is None else of.node.type if of.node else of.name


def element(container: Type | None) -> Type | None:
    container = underlying(container)
    if container and container.node and container.scope:
        name = _ELEMENT_FIELDS.get(container.node.type)
        return written(container.node.child_by_field_name(name), container.scope) if name else None
    return None


class Field(NamedTuple):
    type: Site
    is_embedded: bool


def fields(struct: Type | None) -> dict[str, Field]:
    struct = underlying(struct)
    if not (struct and struct.node and struct.scope and struct.node.type == "struct_type"):
        return {}
    return struct.scope.file.program.once(_read_fields, Site(struct.node, struct.scope))


def _read_fields(struct: Site) -> dict[str, Field]:
    found, text = {}, struct.scope.file.text
    for declaration in children(children(struct.node)[0]):
        if type_node := declaration.child_by_field_name("type"):
            names = [text(name) for name in syntax.names(declaration)]
            for name in names or [text(type_node).partition("[")[0].rpartition(".")[2].strip()]:
                found[name] = Field(Site(type_node, struct.scope), not names)
    return found


def member(of: Type | None, name: str) -> Member | None:
    """The shallowest field or method with this name. Failing that, an owner that may have it."""
    if of and of.scope:
        return of.scope.file.program.once(_search_members, of, name)
    return Member((), of) if of else None


def _search_members(of: Type, name: str) -> Member | None:
    level: list[tuple[tuple[str, ...], Type]] = [((), of)]
    seen, unseen = set(), []
    while level:
        deeper = []
        for path, owner in level:
            if found := fields(owner).get(name):
                return Member(path, owner, type=written(*found.type) or Type(""))
            if methods := methods_of(owner, name):
                return Member(path, owner, methods)
            if kind_of(owner) == "interface_type" or not (underlying(owner) or owner).node:
                unseen.append(Member(path, owner))
            for label, (site, is_embedded) in fields(owner).items():
                if is_embedded and (inner := written(*site)) and inner not in seen:
                    seen.add(inner)
                    deeper.append(((*path, label), inner))
        level = deeper
    # Of several embedded types that are out of sight, prefer one that is known to have it.
    library = of.scope.file.program.library if of.scope else None
    known = (found for found in unseen if library and library.has_method(found.owner, name))
    return next(known, unseen[0] if unseen else None)


def methods_of(owner: Type, name: str) -> tuple[Function, ...]:
    if not (owner.name and owner.scope):
        return ()
    file, key = owner.scope.file, f"{owner.name}.{name}"
    found = file.find(key) or file.package.find(key, with_tests=True)
    return tuple(method for method in found if isinstance(method, Function))


def type_of_variable(variable: Variable) -> Type | None:
    if variable.type is None:
        variable.type = _declared_type(variable)
    return variable.type


def _declared_type(variable: Variable) -> Type | None:
    if variable.type_node or not variable.value_node:
        return written(variable.type_node, variable.scope)
    if variable.kind == "range":
        container = type_of(variable.value_node, variable.scope)
        return (
            element(container) if variable.index or kind_of(container) == "channel_type" else None
        )
    index = 0 if variable.kind == "constant" else variable.index
    return type_of(variable.value_node, variable.scope, index)


def type_of(node: Node, scope: Scope, index: int = 0) -> Type | None:
    """The type of an expression, or of one of its results."""
    key = node.start_byte, node.end_byte, index
    if key not in scope.types:
        scope.types[key] = None  # which ends a cycle of declarations
        scope.types[key] = _infer(unwrapped(node), scope, index)
    return scope.types[key]


def _infer(node: Node, scope: Scope, index: int) -> Type | None:
    match node.type:
        case "call_expression":
            return _result(node, scope, index)
        case _ if index:
            return None
        case "identifier" | "selector_expression":
            return _type_of_name(node, scope)
        case "composite_literal" | "type_assertion_expression":
            return written(node.child_by_field_name("type"), scope)
        case "type_conversion_expression":
            return _result(node, scope, index)
        case "unary_expression":
            operand = type_of(field(node, "operand"), scope)
            return element(operand) if field(node, "operator").type == "<-" else operand
        case "index_expression":
            return element(type_of(field(node, "operand"), scope))
        case "slice_expression":
            whole = type_of(field(node, "operand"), scope)
            return None if kind_of(whole) == "array_type" else whole
        case "func_literal":
            return Type("", node, scope)
        case "interpreted_string_literal" | "raw_string_literal":
            return Type("string")
    return None


def _type_of_name(node: Node, scope: Scope) -> Type | None:
    for found in entities(node, scope):
        if isinstance(found, Function):
            return Type("", found.node, found.scope)
        return type_of_variable(found) if isinstance(found, Variable) else None
    if node.type == "identifier" or package_named(field(node, "operand"), scope):
        return None
    name = scope.file.text(field(node, "field"))
    selected = member(type_of(field(node, "operand"), scope), name)
    if selected and selected.methods:
        return Type("", selected.methods[0].node, selected.methods[0].scope)
    if selected and not selected.type:
        return interface_method(selected.owner, name)
    return selected.type if selected else None


def interface_method(interface: Type | None, name: str, hops: int = 5) -> Type | None:
    interface = underlying(interface)
    if hops and interface and interface.scope and kind_of(interface) == "interface_type":
        scope = interface.scope
        for item in children(interface.node):
            if item.type != "method_elem":
                embedded = written(children(item)[0], scope)
                if found := interface_method(embedded, name, hops - 1):
                    return found
            elif scope.file.text(field(item, "name")) == name:
                return Type("", item, scope)
    return None


def callee_of(call: Node, scope: Scope) -> Node:
    """What a call calls, without type arguments. The grammar takes `f[T](x)` for a conversion."""
    callee = unwrapped(children(call)[0])
    if callee.type in ("generic_type", "index_expression", "type_instantiation_expression"):
        bare = children(callee)[0]
        if not any(isinstance(found, Variable) for found in entities(bare, scope)) and (
            callee.type != "index_expression" or entities(bare, scope)
        ):
            return bare
    return callee


def arguments_of(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    return children(listed) if listed else [field(call, "operand")]


def _result(call: Node, scope: Scope, index: int) -> Type | None:
    callee, library = callee_of(call, scope), scope.file.program.library
    text = scope.file.text(callee) if callee.type == "identifier" else ""
    if text in ("new", "make", "append") and (arguments := arguments_of(call)):
        if text == "append":
            return type_of(arguments[0], scope)
        return written(arguments[0], scope)
    if callee.type == "selector_expression":
        left, name = field(callee, "operand"), scope.file.text(field(callee, "field"))
        if imported := package_named(left, scope):
            if not imported.package:
                return library.function_result(imported, name, index)
        else:
            selected = member(type_of(left, scope), name)
            if selected and not selected.owner.node:
                return library.method_result(selected.owner, name, index)
            if not selected:
                return None
    elif text and not meanings(callee, scope) and text not in BUILT_IN:
        imported = dot_import(scope)
        return library.function_result(imported, text, index) if imported else None
    is_value = callee.type in (
        "identifier",
        "selector_expression",
        "func_literal",
        "call_expression",
    )
    signature = underlying(type_of(callee, scope)) if is_value else None
    if signature and signature.node and signature.scope:
        results = parameters(signature.node.child_by_field_name("result"), signature.scope)
        return written(results[index].type_node, signature.scope) if index < len(results) else None
    converted = written(callee, scope)
    return (
        converted if converted and callee.type not in ("call_expression", "func_literal") else None
    )
