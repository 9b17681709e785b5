"""Types as they are declared, with their fields and methods. None stands for "cannot tell"."""

from functools import cache, lru_cache
from typing import NamedTuple

from pushcheck.go import names, syntax
from pushcheck.go.program import Libraries
from pushcheck.go.scope import Entity, Foreign, Function, Scope, Site, Type, Variable, parameters
from pushcheck.go.syntax import Node, children, field

NILABLE = frozenset({"pointer", "slice", "map", "chan", "func", "interface"})

_KINDS = {
    **dict.fromkeys(["slice_type", "variadic_parameter_declaration"], "slice"),
    **dict.fromkeys(["array_type", "implicit_length_array_type"], "array"),
    **dict.fromkeys(["function_type", "method_elem", *syntax.FUNCTIONS], "func"),
    "map_type": "map",
    "channel_type": "chan",
    "struct_type": "struct",
    "interface_type": "interface",
}
_ELEMENT_FIELDS = {"map_type": "value", "channel_type": "value"}
_SYNONYMS = {"byte": "uint8", "rune": "int32"}
_MOST_HOPS = 60  # only a cycle of declarations, which Go rejects, takes more


@cache
def predeclared(name: str) -> Type:
    return Type(_SYNONYMS.get(name, name), kind=names.PREDECLARED_TYPES[name])


def foreign(spelling: str, libraries: Libraries) -> Type | None:
    """A type as the models write it, such as `*lua.LTable` or `string`."""
    return _spelt(spelling, libraries.kinds.get(spelling.lstrip("*"), ""))


@lru_cache(maxsize=4096)
def _spelt(spelling: str, kind: str) -> Type | None:
    if spelling in names.PREDECLARED_TYPES:
        return predeclared(spelling)
    if "." not in spelling:
        return Type("", kind=spelling) if spelling else None
    origin, _, name = spelling.lstrip("*").rpartition(".")
    return Type(name, None, None, origin, kind, spelling[0] == "*")


def written(node: Node | None, scope: Scope, hops: int = _MOST_HOPS) -> Type | None:
    """The type that a piece of syntax spells."""
    if node is None or not hops:
        return None
    kind = node.type
    if kind in syntax.WRAPPERS:
        return written(children(node)[0], scope, hops)
    if kind in ("pointer_type", "unary_expression"):
        return pointer_to(written(children(node)[0], scope, hops))
    if kind in ("generic_type", "index_expression"):
        return written(children(node)[0], scope, hops)
    if kind not in names.NAMES and kind not in names.SELECTORS:
        return Type("", node, scope) if kind in _KINDS else None
    for found in names.entities(node, scope):
        return meant_by(found, scope, hops)
    name = scope.file.text(node)
    return predeclared(name) if name in names.PREDECLARED_TYPES else None


def meant_by(entity: Entity, scope: Scope, hops: int = _MOST_HOPS) -> Type | None:
    """The type that a name stands for, if it does."""
    if isinstance(entity, Foreign):
        return foreign(entity.qualified, scope.file.program.libraries)
    if isinstance(entity, Type) and entity.is_alias and entity.scope:
        return written(entity.node, entity.scope, hops - 1)
    return entity if isinstance(entity, Type) else None


def pointer_to(pointee: Type | None) -> Type:
    if pointee is None or pointee.is_pointer:
        return Type("", kind="pointer")
    return Type(*pointee[:5], is_pointer=True)


def pointee(pointer: Type | None) -> Type | None:
    return Type(*pointer[:5]) if pointer and pointer.is_pointer else None


def underlying(of: Type | None) -> Type | None:
    """Of a pointer, that of what it points to."""
    if of is None or not (of.name and of.node and of.scope):
        return pointee(of) or of
    return of.scope.file.program.once(_definition, of.node, of.scope)


def _definition(node: Node, scope: Scope) -> Type | None:
    for _ in range(_MOST_HOPS):
        of = written(node, scope)
        if not (of and of.name and of.node and of.scope):
            return pointee(of) or of
        node, scope = of.node, of.scope
    return None


def defined_as(named: Type) -> Type | None:
    """The other type that a declaration such as `type A B` names."""
    is_name = named.node and named.node.type in ("type_identifier", "qualified_type")
    return written(named.node, named.scope) if is_name and named.scope else None


def kind_of(of: Type | None, hops: int = _MOST_HOPS) -> str:
    """Such as `int`, `slice`, `struct` or `pointer`. Empty if it cannot be told."""
    if of is None or of.is_pointer:
        return "pointer" if of else ""
    if not (of.node and of.scope):
        return of.kind
    if not (of.name and hops):
        return _KINDS.get(of.node.type, "")
    return kind_of(of.scope.file.program.once(written, of.node, of.scope), hops - 1)


def identity(of: Type | None) -> str:
    """The same for the same type, however it is spelt. Empty unless it has a name."""
    if not (of and of.name and (of.origin or of.node or of.kind)):
        return ""
    home = of.origin or (of.scope.file.package.folder if of.scope else "")
    return f"{'*' * of.is_pointer}{home}{'.' * bool(home)}{of.name}"


def spelling(of: Type | None) -> str:
    """The same for types that are written alike."""
    written_out = (
        "".join(of.scope.file.text(of.node).split()) if of and of.node and of.scope else ""
    )
    return identity(of) or (of.qualified if of and of.name else written_out)


def integer_range(of: Type | None) -> tuple[int, int] | None:
    """None for the signed types of 32 bits and more, in which no count overflows."""
    of = underlying(of)
    if not (of and of.kind == "int" and not of.origin) or of.name in ("int", "int32", "int64"):
        return None
    bits = int(of.name.lstrip("uintpr") or 64)
    return (0, 2**bits - 1) if of.name[0] == "u" else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)


def element(container: Type | None) -> Type | None:
    container = underlying(container)
    if not (container and container.node and container.scope):
        return predeclared("byte") if container and container.kind == "string" else None
    node = container.node
    inner = node.child_by_field_name(_ELEMENT_FIELDS.get(node.type, "element"))
    is_variadic = node.type == "variadic_parameter_declaration"
    return written(node.child_by_field_name("type") if is_variadic else inner, container.scope)


def key_of(container: Type | None) -> Type | None:
    of = underlying(container)
    return (
        written(of.node.child_by_field_name("key"), of.scope)
        if of and of.node and of.scope
        else None
    )


def array_length(array: Type | None) -> Site | None:
    of = underlying(array)
    length = of.node.child_by_field_name("length") if of and of.node else None
    return Site(length, of.scope) if length and of and of.scope else None


def signature(function: Type | None, part: str) -> list[Variable] | None:
    """Its `parameters` or its `result`."""
    of = underlying(function)
    if not (of and of.node and of.scope and _KINDS.get(of.node.type) == "func"):
        return None
    return parameters(of.node.child_by_field_name(part), of.scope)


def of_function(function: Function) -> Type:
    return Type("", function.node, function.scope)


class Field(NamedTuple):
    written: Site
    is_embedded: bool
    is_pointer: bool  # the grammar keeps the star of an embedded field outside its type

    @property
    def is_simple(self) -> bool:
        """Whether its kind shows without reading any other declaration."""
        node = self.written.node
        return node.type == "slice_type" or self.written.text in names.PREDECLARED_TYPES

    @property
    def type(self) -> Type | None:
        of = self.written.scope.file.program.once(written, *self.written)
        return pointer_to(of) if self.is_pointer else of


def fields(struct: Type | None) -> dict[str, Field]:
    struct = underlying(struct)
    if not (struct and struct.node and struct.scope and struct.node.type == "struct_type"):
        return {}
    return struct.scope.file.program.once(_read_fields, Site(struct.node, struct.scope))


def _read_fields(struct: Site) -> dict[str, Field]:
    found, text = {}, struct.scope.file.text
    for declaration in children(children(struct.node)[0]):
        if type_node := declaration.child_by_field_name("type"):
            listed = [text(name) for name in syntax.names(declaration)]
            is_pointer = not listed and declaration.children[0].type == "*"
            for name in listed or [text(type_node).partition("[")[0].rpartition(".")[2].strip()]:
                found[name] = Field(Site(type_node, struct.scope), not listed, is_pointer)
    return found


class Member(NamedTuple):
    """A field or method. With neither `methods` nor `field`, it is of an interface or foreign."""

    path: tuple[str, ...]  # the embedded fields that lead to its owner
    owner: Type
    methods: tuple[Function, ...] = ()
    field: Field | None = None


def member(of: Type | None, name: str, libraries: Libraries) -> Member | None:
    """The shallowest field or method with this name. Failing that, an owner that may have it."""
    if of and of.scope:
        return of.scope.file.program.once(_search_members, of, name)
    return _in_library(Member((), of), name, libraries) if of else None


def _in_library(found: Member, name: str, libraries: Libraries) -> Member:
    inner = foreign(libraries.embedded.get(found.owner.qualified, ""), libraries)
    is_promoted = inner and f"{inner.qualified}.{name}" in libraries.results
    return Member((*found.path, inner.name), inner) if inner and is_promoted else found


def _search_members(of: Type, name: str) -> Member | None:
    assert of.scope
    libraries = of.scope.file.program.libraries
    level, seen, unseen = [Member((), of)], {of}, []
    while level:
        deeper = []
        for here in level:
            owner, promoted = here.owner, _in_library(here, name, libraries)
            if f"{promoted.owner.qualified}.{name}" in libraries.results:
                return promoted
            if found := fields(owner).get(name):
                return here._replace(field=found)
            if methods := methods_of(owner, name):
                return here._replace(methods=methods)
            if interface_method(owner, name):
                return here
            if not (definition := underlying(owner)) or not definition.node or _embeds(definition):
                unseen.append(here)
            for label, each in fields(owner).items():
                if each.is_embedded and (inner := each.type) and inner not in seen:
                    seen.add(inner)
                    deeper.append(Member((*here.path, label), inner))
        level = deeper
    return unseen[0] if unseen else None


def _embeds(interface: Type) -> bool:
    return interface.node is not None and interface.node.type == "interface_type"


def methods_of(owner: Type, name: str) -> tuple[Function, ...]:
    if not (owner.name and owner.scope):
        return ()
    file, key = owner.scope.file, f"{owner.name}.{name}"
    found = names.find(file, key) or file.program.once(names.in_package, file.package, key, True)
    return tuple(method for method in found if isinstance(method, Function))


def interface_method(interface: Type | None, name: str, hops: int = 5) -> Type | None:
    interface = underlying(interface)
    if hops and interface and interface.scope and _embeds(interface):
        scope = interface.scope
        for item in children(interface.node):
            if item.type != "method_elem":
                embedded = written(children(item)[0], scope)
                if found := interface_method(embedded, name, hops - 1):
                    return found
            elif scope.file.text(field(item, "name")) == name:
                return Type("", item, scope)
    return None


def has_methods(interface: Type | None) -> bool:
    """Whether it is an interface in sight that not every type satisfies."""
    of = underlying(interface)
    return of is not None and _embeds(of) and bool(children(of.node))
