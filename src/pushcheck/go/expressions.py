"""Lowers expressions."""

import math
import re
from collections.abc import Sequence

from pushcheck.go import types
from pushcheck.go.focus import Focus, NarrowFocus
from pushcheck.go.ir import (
    FLOAT_SCALE,
    Call,
    Expression,
    Imported,
    Nil,
    Operation,
    Part,
    Record,
    Then,
)
from pushcheck.go.scope import Entity, Function, Scope, Site, Type, Variable
from pushcheck.go.syntax import Node, children, field, unwrapped

MOST_NESTING = 500

_CONSTANTS: dict[str, Expression] = {"true": 1, "false": 0, "nil": Nil.NIL}
_STRINGS = ("interpreted_string_literal", "raw_string_literal")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_FLOATS = ("float32", "float64", "LNumber")
_LISTS = ("slice_type", "implicit_length_array_type")


class TooDeepError(Exception):
    pass


def value_of(found: Sequence[Entity]) -> Expression:
    """The value of a name. Twins under different build tags have none."""
    if len(found) != 1 or isinstance(entity := found[0], Type):
        return None
    if isinstance(entity, Variable) and entity.kind == "constant":
        return initial_value(entity)
    return entity


def initial_value(variable: Variable, depth: int = 0) -> Expression:
    if not variable.value_node or (variable.index and variable.kind != "constant"):
        return None
    return Expressions(Focus(), variable.index, depth).lower(variable.value_node, variable.scope)


def type_test(value: Expression, type_node: Node, scope: Scope) -> Expression:
    """Whether a value has this dynamic type. A type goes by its last name."""
    name = scope.file.text(type_node).rpartition(".")[2].lstrip("*")
    if value is None:
        return None
    if name == "nil":
        return Operation("==", value, Nil.NIL)
    if _is_interface(type_node, scope):
        return Operation("&&", Operation("!=", value, Nil.NIL), Part(value, f".is {name}"))
    test = Operation("==", Part(value, ".type"), name.encode())
    is_pointer = type_node.type == "pointer_type"
    return Operation("&&", Operation("!=", value, Nil.NIL), test) if is_pointer else test


def _is_interface(type_node: Node, scope: Scope) -> bool:
    """One that is out of sight is told by Go's habit of naming."""
    kind = (
        "" if type_node.type == "pointer_type" else types.kind_of(types.written(type_node, scope))
    )
    return kind in ("interface_type", "error", "any") or (
        kind.endswith("er") and "Number" not in kind
    )


def asserted(value: Expression, type_node: Node, scope: Scope) -> Expression:
    """A pointer is the same object, but a value that is not nil may hold a zero or no text."""
    if value is None or type_node.type == "pointer_type" or _is_interface(type_node, scope):
        return value
    return Part(value, f".as {scope.file.text(type_node)}")


class Expressions:
    def __init__(self, focus: Focus, iota: int = 0, depth: int = 0) -> None:
        self.focus = focus
        self.depth = depth
        self._iota = iota
        self._is_narrow = isinstance(focus, NarrowFocus)

    def lower(self, node: Node, scope: Scope) -> Expression:
        kind = node.type
        if kind == "int_literal":
            digits = scope.file.text(node)
            return int(digits, 8 if digits[0] == "0" and digits.isdigit() else 0)
        if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        if not self.focus.covers(node):
            is_negative = (
                kind == "unary_expression" and (text := scope.file.text(node))[1:].isdigit()
            )
            return int(text) if is_negative and text[0] == "-" else None
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise TooDeepError
        lowered = self._lower(node, kind, scope)
        self.depth -= 1
        return lowered

    def each(self, nodes: Sequence[Node], scope: Scope) -> tuple[Expression, ...]:
        return tuple([self.lower(node, scope) for node in nodes])

    def effects(self, nodes: Sequence[Node], scope: Scope, value: Expression = None) -> Expression:
        return _then(self.each(nodes, scope), value)

    def _lower(self, node: Node, kind: str, scope: Scope) -> Expression:
        match kind:
            case "call_expression" | "type_conversion_expression":
                return self._call(node, scope)
            case "identifier" | "type_identifier":
                return self._name(node, scope)
            case "selector_expression" | "qualified_type":
                left, right = children(node)
                if imported := types.package_named(left, scope):
                    return Imported(imported, scope.file.text(right))
                whole = _plain(self.lower(left, scope))
                return Part(whole, scope.file.text(right), site=Site(node, scope))
            case "binary_expression":
                return self._binary(node, scope)
            case "unary_expression":
                return self._unary(node, scope)
            case "interpreted_string_literal" | "raw_string_literal":
                return scope.file.source[node.start_byte + 1 : node.end_byte - 1]
            case "rune_literal" if len(text := scope.file.text(node)) == 3:
                return ord(text[1])
            case "float_literal":
                return Operation("float", scope.file.text(node).encode())
            case "iota":
                return self._iota
            case "func_literal":
                return scope.at(node).function
            case "composite_literal":
                return self._composite(node, scope)
            case "index_expression":
                whole, index = self.each([field(node, "operand"), field(node, "index")], scope)
                return whole if isinstance(whole, Function) else Part(whole, None, index)
            case "type_assertion_expression":
                return asserted(
                    self.lower(field(node, "operand"), scope), field(node, "type"), scope
                )
            case "slice_expression":
                return self._slice(node, scope)
            case "parenthesized_expression" | "variadic_argument" | "literal_element":
                return self.lower(children(node)[0], scope)
            case "literal_value" | "keyed_element":
                return self.effects(children(node)[kind == "keyed_element" :], scope)
        return None

    def _name(self, node: Node, scope: Scope) -> Expression:
        found = types.meanings(node, scope)
        if not found:
            imported = types.dot_import(scope)
            return Imported(imported, scope.file.text(node)) if imported else None
        if len(found) == 1 and isinstance(variable := found[0], Variable):
            if variable.kind == "constant":
                return initial_value(variable, self.depth)
            return variable if self.focus.tracks(variable) else None
        return value_of(found)

    def _binary(self, node: Node, scope: Scope) -> Expression:
        operator = field(node, "operator").type
        first, second = field(node, "left"), field(node, "right")
        left, right = map(_plain, self.each([first, second], scope))
        if operator in _COMPARISONS:
            if (bound := _float_bound(first, right, scope)) is not None:
                return Operation(operator, Operation("scaled", left), bound)
            if (bound := _float_bound(second, left, scope)) is not None:
                return Operation(operator, bound, Operation("scaled", right))
        return Operation(operator, left, right)

    def _unary(self, node: Node, scope: Scope) -> Expression:
        operator, operand = field(node, "operator").type, self.lower(field(node, "operand"), scope)
        match operator:
            case "!":
                return Operation("!", operand)
            case "-" | "+":
                return Operation(operator, 0, operand)
            case "&":
                return operand if isinstance(operand, Record) else Operation("address", operand)
            case "*":  # a pointer to a struct is not told from the struct
                is_basic = (
                    operand and types.kind_of(types.type_of(node, scope)) in types.BUILT_IN_TYPES
                )
                return Part(operand, "*") if is_basic else operand
        return _then([operand])

    def _slice(self, node: Node, scope: Scope) -> Expression:
        whole = self.lower(field(node, "operand"), scope)
        start, end = node.child_by_field_name("start"), node.child_by_field_name("end")
        last = _then([whole], self.lower(end, scope)) if end else Operation("len", whole)
        return Operation("-", last, self.lower(start, scope) if start else 0)

    def _composite(self, node: Node, scope: Scope) -> Expression:
        type_node, elements = field(node, "type"), children(field(node, "body"))
        if type_node.type in _LISTS:
            is_keyed = any(element.type == "keyed_element" for element in elements)
            return self.effects(elements, scope, None if is_keyed else len(elements))
        items: list[tuple[str | bytes, Expression, Site]] = []
        for position, element in enumerate(elements):
            *keys, value = children(element) if element.type == "keyed_element" else [element]
            key = self._key(keys[0], scope) if keys else _field_at(position, type_node, scope)
            items.append((key, self.lower(value, scope), Site(element, scope)))
        return Record(tuple(items), Site(type_node, scope))

    def _key(self, node: Node, scope: Scope) -> str | bytes:
        node = unwrapped(node)
        text = scope.file.text(node)
        return text[1:-1].encode() if node.type in _STRINGS else text

    def _call(self, node: Node, scope: Scope) -> Expression:
        callee, nodes = types.callee_of(node, scope), types.arguments_of(node)
        site, kind, arguments = Site(node, scope), callee.type, self.each(nodes, scope)
        passes_variable = any(isinstance(argument, (Variable, Part)) for argument in arguments)
        if self._is_narrow and not passes_variable and not self.focus.covers(callee):
            return _then(arguments)
        if kind in ("selector_expression", "qualified_type"):
            left, right = children(callee)
            name = scope.file.text(right)
            if imported := types.package_named(left, scope):
                return Call(site, name, Imported(imported, name), None, arguments, nodes)
            return Call(site, name, _plain(self.lower(left, scope)), left, arguments, nodes)
        if kind in ("identifier", "type_identifier"):
            name, found = scope.file.text(callee), types.meanings(callee, scope)
            if not found and (lowered := _built_in(name, nodes, arguments, scope)):
                return lowered
            if found and isinstance(found[0], Type):
                return arguments[0] if arguments else None
            return Call(site, name, self._name(callee, scope), None, arguments, nodes)
        if kind == "unary_expression" or kind.endswith("_type"):
            return arguments[0] if arguments else None
        return Call(site, "", self.lower(callee, scope), None, arguments, nodes)


def _built_in(
    name: str, nodes: list[Node], arguments: tuple[Expression, ...], scope: Scope
) -> Expression:
    """None for those that stay calls."""
    if not arguments or name == "panic":
        return None
    first = arguments[0]
    if name == "len":
        return length(first, nodes[0], scope)
    if name in ("min", "max") and len(arguments) == 2:
        return Operation(name, *arguments)
    if name == "append":
        spreads = nodes[-1].type == "variadic_argument"
        added = Operation("len", arguments[-1]) if spreads else _then(arguments[1:], len(nodes) - 1)
        return Operation("+", Operation("len", first), added)
    if name == "make" and len(nodes) > 1 and nodes[0].type == "slice_type":
        return Then((), arguments[1])
    if name in types.INTEGERS:
        return Operation("unsigned", first) if name.startswith("uint") else Then((), first)
    if name in ("delete", "clear"):
        return Then((Operation("address", first), *arguments[1:]))
    if name == "new":
        return Then(arguments, Record((), Site(nodes[0], scope)))
    return Then(arguments) if name in types.BUILT_IN else None


def _float_bound(compared: Node, other: Expression, scope: Scope) -> int | None:
    """The constant that a float is compared with, in the units of `scaled`."""
    match other:
        case int() if types.kind_of(types.type_of(compared, scope)) in _FLOATS:
            return other * FLOAT_SCALE
        case Operation("float", bytes(digits)) if re.fullmatch(rb"\d{0,9}\.\d{0,20}", digits):
            return math.ceil(float(digits) * FLOAT_SCALE)
        case Operation("-", 0, negated):
            bound = _float_bound(compared, negated, scope)
            return None if bound is None else -bound
    return None


def _plain(operand: Expression) -> Expression:
    """An operand is no method value, so nobody needs to look up its type."""
    return (
        Part(operand.whole, operand.key) if isinstance(operand, Part) and operand.site else operand
    )


def _field_at(position: int, type_node: Node, scope: Scope) -> str:
    names = list(types.fields(types.written(type_node, scope)))
    return names[position] if position < len(names) else str(position)


def length(value: Expression, node: Node, scope: Scope) -> Expression:
    """That of an array is in its type."""
    of = types.underlying(types.type_of(node, scope)) if value is not None else None
    if of and of.node and of.scope and of.node.type == "array_type":
        return _then([value], Expressions(Focus()).lower(field(of.node, "length"), of.scope))
    return Operation("len", value)


def _then(effects: Sequence[Expression], value: Expression = None) -> Expression:
    kept = [e for e in effects if e is not None and not isinstance(e, (int, bytes, Nil, Imported))]
    return Then(tuple(kept), value) if kept else value
