"""What names mean. A scope reads its declarations when it is first asked for one."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from pushcheck.go import layout, syntax
from pushcheck.go.program import File
from pushcheck.go.syntax import Node, children, field
from pushcheck.model import Span

_CASES = {"expression_case", "default_case", "type_case", "communication_case"}
_HEADED = {"if_statement", "for_statement", "expression_switch_statement", "type_switch_statement"}
_OPENS_SCOPE = {"block", *_CASES, *_HEADED, *syntax.FUNCTIONS}
_DECLARES = {
    *("short_var_declaration", "var_declaration", "const_declaration", "type_declaration"),
    *("labeled_statement", "range_clause", "receive_statement", "for_clause"),
}


class Site(NamedTuple):
    """A piece of syntax, with what is needed to understand it."""

    node: Node
    scope: Scope

    @property
    def text(self) -> str:
        return self.scope.file.text(self.node)

    @property
    def span(self) -> Span:
        return Span(self.scope.file.path, self.node.start_byte, self.node.end_byte)

    @property
    def start(self) -> int:
        return self.node.start_byte

    @property
    def brief(self) -> str:
        text = " ".join(self.text.split())
        return text if len(text) <= 40 else text[:39] + "…"

    @property
    def is_number(self) -> bool:
        return self.node.type == "int_literal"

    @property
    def is_name(self) -> bool:
        return self.node.type == "identifier"

    @property
    def returns_number(self) -> bool:
        return [leaf.type for leaf in syntax.leaves(self.node)] == ["return", "int_literal"]

    @property
    def is_in_test(self) -> bool:
        return self.scope.file.is_test


class Variable:
    """A variable, parameter or constant."""

    __slots__ = (
        *("index", "kind", "later_values", "name", "scope", "start"),
        *("type", "type_node", "value_node"),
    )

    def __init__(
        self,
        name: str,
        scope: Scope,
        start: int = 0,
        kind: Literal["variable", "parameter", "constant", "range"] = "variable",
        type_node: Node | None = None,
        value_node: Node | None = None,
        index: int = 0,
    ) -> None:
        self.name = name
        self.scope = scope
        self.start = start  # it is visible from here on
        self.kind = kind
        self.type_node = type_node
        self.value_node = value_node
        self.index = index  # among the results of value_node; of a constant, its iota
        self.later_values: tuple[Node, ...] = ()  # that another `:=` in its scope gives it
        self.type: list[Type | None] = []  # with one item, once it has been worked out

    @property
    def is_global(self) -> bool:
        return self.scope.function is None


class Type(NamedTuple):
    name: str  # empty for a type literal
    node: Node | None = None  # its definition, unless it is built in or out of sight
    scope: Scope | None = None
    origin: str = ""  # the package under which it is known, if it is out of sight or modelled
    kind: str = ""  # if there is no definition to tell
    is_pointer: bool = False  # it is a pointer to the rest
    is_alias: bool = False

    @property
    def is_in_sight(self) -> bool:
        return self.node is not None

    @property
    def qualified(self) -> str:
        return f"{self.origin}.{self.name}"


class Foreign(NamedTuple):
    """A name that a package out of sight declares, or a method of one of its types."""

    origin: str
    name: str

    @property
    def qualified(self) -> str:
        return f"{self.origin}.{self.name}"


class Function:
    """A function, method or literal."""

    def __init__(self, scope: Scope, node: Node, outer: Function | None) -> None:
        self.scope = scope
        self.node = node
        self.outer = outer
        self.file = scope.file
        self.is_literal = node.type == "func_literal"
        self.start, self.end = node.start_byte, node.end_byte

    @cached_property
    def name(self) -> str:
        """`f` or `Type.method`; empty for a literal."""
        if self.is_literal:
            return ""
        name = self.file.text(field(self.node, "name"))
        if self.receiver and self.receiver.type_node:
            words = (leaf for leaf in syntax.leaves(self.receiver.type_node) if leaf.is_named)
            owner = self.file.text(next(words, self.receiver.type_node))
            return f"{owner}.{name}"
        return name

    @property
    def qualified_name(self) -> str:
        """A literal goes by the function that it is in, and has no number that could shift."""
        outer = f"{self.outer.qualified_name}." if self.outer else ""
        return self.name or f"{outer}func"

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def site(self) -> Site:
        return Site(self.node, self.scope)

    @property
    def keyword(self) -> Span:
        return Span(self.file.path, self.start, self.start + len("func"))

    @property
    def is_exported(self) -> bool:
        return self.short_name[:1].isupper()

    @property
    def source(self) -> bytes:
        return self.file.source[self.start : self.end]

    @cached_property
    def size(self) -> int:
        return layout.size(self.source)

    @cached_property
    def body(self) -> Node | None:
        return self.node.child_by_field_name("body")

    @cached_property
    def receiver(self) -> Variable | None:
        return next(iter(parameters(self.node.child_by_field_name("receiver"), self.scope)), None)

    @cached_property
    def parameters(self) -> list[Variable]:
        return parameters(self.node.child_by_field_name("parameters"), self.scope)

    @cached_property
    def results(self) -> list[Variable]:
        return parameters(self.node.child_by_field_name("result"), self.scope)

    @cached_property
    def inputs(self) -> list[Variable]:
        return [self.receiver, *self.parameters] if self.receiver else self.parameters

    @property
    def is_variadic(self) -> bool:
        last = self.parameters[-1].type_node if self.parameters else None
        return last is not None and last.type == "variadic_parameter_declaration"

    def contains(self, site: Site) -> bool:
        return site.scope.file is self.file and self.start <= site.start < self.end


type Entity = Variable | Type | Function | Foreign


class Scope:
    __slots__ = ("_inner", "_names", "file", "function", "node", "outer", "types")

    def __init__(self, file: File, node: Node | None, outer: Scope | None) -> None:
        self.file = file
        self.node = node
        self.outer = outer
        self.function: Function | None = outer.function if outer else None
        if node and node.type in syntax.FUNCTIONS:
            self.function = Function(self, node, self.function)
        self.types: dict[tuple[int, int, int], Type | None] = {}  # of expressions, by place
        self._inner: dict[int, Scope] = {}
        self._names: dict[str, Entity] | None = None if node else {}

    def at(self, node: Node) -> Scope:
        """The scope that a node directly in this one opens, or else this one."""
        if node.type not in _OPENS_SCOPE:
            return self
        start = node.start_byte
        if start not in self._inner:
            self._inner[start] = Scope(self.file, node, self)
        return self._inner[start]

    def around(self, node: Node) -> Scope:
        """The innermost scope around a node that lies in this one. It may be the node's own."""
        scope = self
        for step in syntax.lineage(self.node or self.file.tree_of(node), node):
            scope = scope.at(step)
        return scope

    def encloses(self, inner: Scope | None) -> bool:
        while inner and inner is not self:
            inner = inner.outer
        return inner is not None

    @property
    def is_in_loop(self) -> bool:
        if self.node is None or self.outer is None:
            return False
        return self.node.type == "for_statement" or self.outer.is_in_loop

    @property
    def is_unconditional(self) -> bool:
        """Whether it is the body of a function, and no block within."""
        return self.function is not None and self.outer is self.function.scope

    def local(self, name: str, position: int) -> Entity | None:
        """What a name means at a position, if a function declares it."""
        scope: Scope | None = self
        while scope:
            declared = scope._names
            found = (scope.names if declared is None else declared).get(name)
            if found and (type(found) is not Variable or found.start <= position):
                return found
            scope = scope.outer
        return None

    @property
    def names(self) -> dict[str, Entity]:
        if self._names is None:
            self._names = {}
            for entity in self._declarations():
                first = self._names.setdefault(entity.name, entity)
                # `a, err := ...` assigns to an `err` that this scope already has.
                if first is not entity and isinstance(first, Variable):
                    value = entity.value_node if isinstance(entity, Variable) else None
                    first.later_values += (value,) if value else ()
        return self._names

    def _declarations(self) -> Iterator[Entity]:
        node, outer = self.node, self.outer
        assert node and outer
        if self.function and self.function.node is node:
            yield from self._signature(self.function)
            return
        if node.type in _HEADED:
            found = node.named_children
        elif node.type == "communication_case":
            found = [field(node, "communication"), *syntax.statements(node)]
        else:
            found = syntax.statements(node)
        if outer.function and outer.function.node is outer.node:
            yield from outer.names.values()  # parameters share the scope of the body
        if outer.node and (alias := outer.node.child_by_field_name("alias")):
            types = node.children_by_field_name("type")
            value = field(outer.node, "value")
            narrowed = types[0] if len(types) == 1 else None
            yield Variable(
                self.file.text(alias), self, node.start_byte, "variable", narrowed, value
            )
        for statement in found:
            if statement.type in _DECLARES:
                yield from declared_by(statement, self)

    def _signature(self, function: Function) -> Iterator[Entity]:
        yield from function.inputs
        yield from function.results
        for declaration in children(function.node.child_by_field_name("type_parameters")):
            yield from (Type(self.file.text(name)) for name in syntax.names(declaration))
        receiver = function.receiver
        if receiver and receiver.type_node and "[" in (text := self.file.text(receiver.type_node)):
            yield from (Type(name.strip("] ")) for name in text.partition("[")[2].split(","))


def file_scope(file: File) -> Scope:
    return file.program.once(Scope, file, None, None)


def scope_at(file: File, node: Node) -> Scope:
    return file_scope(file).around(node)


def functions_in(file: File, declarations: list[Node] | None = None) -> list[Function]:
    """Every function, method and literal that has a body, in source order."""
    found, top = [], file_scope(file)
    for declaration in file.root.children if declarations is None else declarations:
        at, end = declaration.start_byte - 1, declaration.end_byte
        if declaration.type in syntax.FUNCTIONS:
            found.append(top.at(declaration).function)
            at += 1
        while (at := file.source.find(b"func", at + 1, end)) >= 0:
            token = declaration.descendant_for_byte_range(at, at + len(b"func"))
            if token and token.type == "func":
                scope = top.at(declaration)
                for step in syntax.lineage(declaration, token):
                    scope = scope.at(step)
                found += [scope.function] if scope.function and scope.function.start == at else []
    return [function for function in found if function and function.body]


def parameters(node: Node | None, scope: Scope) -> list[Variable]:
    """The variables of a parameter list or of a result. Those without a name get an empty one."""
    if node and node.type != "parameter_list":
        return [Variable("", scope, node.end_byte, "parameter", node)]
    found = []
    for item in children(node):
        is_variadic = item.type == "variadic_parameter_declaration"
        type_node = item if is_variadic else item.child_by_field_name("type")
        for name in [scope.file.text(name) for name in syntax.names(item)] or [""]:
            found.append(Variable(name, scope, item.end_byte, "parameter", type_node))
    return found


def declared_by(node: Node, scope: Scope) -> Iterator[Entity]:
    """What a statement or a top-level declaration adds to its scope."""
    match node.type:
        case "short_var_declaration" | "range_clause" | "receive_statement":
            left = node.child_by_field_name("left")
            if left and (sign := left.next_sibling) and sign.type == ":=":
                right = field(node, "right")
                values = children(right) if right.type == "expression_list" else [right]
                yield from _variables(node, children(left), values, scope)
        case "var_declaration":
            for spec in specs(node):
                values = children(spec.child_by_field_name("value"))
                yield from _variables(spec, syntax.names(spec), values, scope)
        case "const_declaration":
            yield from _constants(node, scope)
        case "type_declaration":
            for spec in specs(node):
                name = scope.file.text(field(spec, "name"))
                yield Type(name, field(spec, "type"), scope, is_alias=spec.type == "type_alias")
        case "labeled_statement" | "for_clause":
            for inner in children(node):
                yield from declared_by(inner, scope)
        case "function_declaration" | "method_declaration":
            if function := scope.at(node).function:
                yield function


def specs(declaration: Node) -> list[Node]:
    found = children(declaration)
    if found and found[0].type == "var_spec_list":
        found = children(found[0])
    return [spec for spec in found if not spec.is_error]


def _variables(node: Node, names: list[Node], values: list[Node], scope: Scope) -> list[Variable]:
    kind: Literal["range", "variable"] = "range" if node.type == "range_clause" else "variable"
    type_node, end, found = node.child_by_field_name("type"), node.end_byte, []
    for index, name in enumerate(names):
        own = len(values) == len(names)
        value = values[index if own else 0] if values else None
        text = scope.file.text(name)
        found.append(Variable(text, scope, end, kind, type_node, value, 0 if own else index))
    return found


def _constants(declaration: Node, scope: Scope) -> Iterator[Variable]:
    values: list[Node] = []
    type_node = None
    for iota, spec in enumerate(specs(declaration)):
        if listed := spec.child_by_field_name("value"):  # otherwise the line above is repeated
            values, type_node = children(listed), spec.child_by_field_name("type")
        for name, value in zip(syntax.names(spec), values, strict=False):
            text = scope.file.text(name)
            yield Variable(text, scope, spec.end_byte, "constant", type_node, value, iota)
