"""Lowers expressions."""

from collections.abc import Sequence

from pushcheck.go import inference, literals, names, types
from pushcheck.go.errors import MOST_NESTING, TooDeepError
from pushcheck.go.focus import EVERYTHING, Focus
from pushcheck.go.ir import NIL, SKIPPED, Body, Call, Comparison, Expression, Operation
from pushcheck.go.scope import Entity, Foreign, Scope, Site, Type, Variable
from pushcheck.go.syntax import Node, children, field, unwrapped

_PREDECLARED: dict[str, Expression] = {"true": 1, "false": 0, "nil": NIL}
_LITERALS = frozenset(
    f"{kind}_literal" for kind in ("int", "float", "rune", "raw_string", "interpreted_string")
)
_CALLS = ("call_expression", "type_conversion_expression")
_WRAPPERS = ("parenthesized_expression", "variadic_argument", "literal_element")
_COMPOSITES = {"slice": "list", "array": "list", "map": "map"}


def lowered(site: Site) -> Expression:
    """One expression on its own."""
    return Expressions(EVERYTHING, Body()).lower(*site)


def initial_value(variable: Variable, depth: int = 0) -> Expression:
    """What its declaration gives it."""
    if not variable.value_node or (variable.index and variable.kind != "constant"):
        return None
    lowering = Expressions(EVERYTHING, Body(), variable.index, depth)
    return lowering.lower(variable.value_node, variable.scope)


class Expressions:
    def __init__(self, focus: Focus, body: Body, iota: int = 0, depth: int = 0) -> None:
        self.depth = depth
        self._focus = focus
        self._body = body
        self._iota = iota

    def lower(self, node: Node, scope: Scope, *, is_operand: bool = False) -> Expression:
        """An operand of a call that is covered is lowered too, but not its own operands."""
        kind = node.type
        if kind in names.NAMES:
            if found := names.named(scope.file.text(node), node.start_byte, scope):
                return self._entity(found, node)
            return self._iota if kind == "iota" else _PREDECLARED.get(kind)
        if kind in _LITERALS:
            return literals.value_of(kind, scope.file.source[node.start_byte : node.end_byte])
        is_covered = self._focus.covers(node)
        if not (is_covered or is_operand):
            return SKIPPED
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise TooDeepError
        if kind in _CALLS:
            expression = self._call(node, scope, is_covered)
        else:
            expression = self._compound(node, kind, scope)
        self.depth -= 1
        return expression

    def each(
        self, nodes: Sequence[Node], scope: Scope, *, are_operands: bool = False
    ) -> tuple[Expression, ...]:
        if len(nodes) == 1:
            return (self.lower(nodes[0], scope, is_operand=are_operands),)
        return tuple([self.lower(node, scope, is_operand=are_operands) for node in nodes])

    def _compound(self, node: Node, kind: str, scope: Scope) -> Expression:
        match kind:
            case "selector_expression" | "qualified_type":
                found, _, name, value = self._selection(node, scope)
                if found:
                    return self._entity(found, node)
                is_of_type = not isinstance(value, Variable | Call | Foreign)
                if is_of_type and (method := inference.method_expressed(node, scope)):
                    return method
                return Operation("field", (value,), node, scope, None, (name,))
            case "binary_expression":
                return self._binary(node, scope)
            case "unary_expression":
                return self._unary(node, scope)
            case "func_literal":
                literal = scope.at(node).function
                self._body.literals += [literal] if literal else []
                return literal
            case "composite_literal":
                of = types.written(field(node, "type"), scope)
                return self._composite(field(node, "body"), of, scope)
            case "index_expression":
                return self._index(node, scope)
            case "type_assertion_expression":
                operands = (self.lower(field(node, "operand"), scope, is_operand=True),)
                of = types.written(field(node, "type"), scope)
                return Operation("assert", operands, node, scope, of)
            case "slice_expression":
                return self._slice(node, scope)
            case "type_instantiation_expression":
                return self.lower(children(node)[0], scope, is_operand=True)
        return self.lower(children(node)[0], scope, is_operand=True) if kind in _WRAPPERS else None

    def _selection(
        self, selector: Node, scope: Scope
    ) -> tuple[tuple[Entity, ...], Node, str, Expression]:
        """What it names in another package. Else what stands before the dot, and its value."""
        parts, file = selector.children, scope.file
        whole, name = parts[0], file.text(parts[-1])
        if whole.type == "identifier" and (own := scope.local(file.text(whole), whole.start_byte)):
            return (), whole, name, self._entity((own,), whole)
        if (imported := names.package_named(whole, scope)) and (
            found := names.exported(imported, name)
        ):
            return found, whole, name, None
        return (), whole, name, self.lower(whole, scope, is_operand=True)

    def _entity(self, found: tuple[Entity, ...], node: Node) -> Expression:
        """Twins under different build tags have no one value."""
        entity = found[0]
        if len(found) > 1 or isinstance(entity, Type):
            return None
        if not isinstance(entity, Variable):
            return entity
        if entity.kind == "constant":
            return initial_value(entity, self.depth + 1) if self.depth < MOST_NESTING else None
        self._body.last_mention[entity] = node.start_byte
        if self._focus.tracks(entity):
            return entity
        is_literal = (
            entity.value_node and entity.value_node.type in _LITERALS and entity.kind == "variable"
        )
        return (
            initial_value(entity) if is_literal and self._focus.is_unassigned(entity) else SKIPPED
        )

    def _binary(self, node: Node, scope: Scope) -> Expression:
        operator = field(node, "operator").type
        first, second = field(node, "left"), field(node, "right")
        operands = self.lower(first, scope), self.lower(second, scope)
        if operator in inference.COMPARISONS:
            return self.comparison(operator, operands, (Site(first, scope), Site(second, scope)))
        return Operation(operator, operands, node, scope)

    def comparison(
        self, sign: str, operands: tuple[Expression, ...], sites: tuple[Site, Site]
    ) -> Comparison:
        left, right = operands
        if left is NIL:
            left, right, sites = right, left, (sites[1], sites[0])
        if right is NIL and isinstance(left, Variable):
            self._body.tested_for_nil.add(left)
        return Comparison(sign, left, right, sites)

    def _unary(self, node: Node, scope: Scope) -> Expression:
        operator = field(node, "operator").type
        operand = self.lower(field(node, "operand"), scope, is_operand=True)
        if operator == "+":
            return operand
        if operator == "-":
            if isinstance(operand, (int, float)):
                return -operand
            return Operation("-", (0, operand), node, scope)
        if operator == "^":
            return Operation("-", (-1, operand), node, scope)
        if operator == "&":
            self.note_store(operand)
            if isinstance(operand, Variable):
                self._body.addressed.add(operand)
                self._body.counters.add(operand)
        elif operator == "<-":
            self._body.written_fields.add("[]")
        return Operation(_UNARY.get(operator, operator), (operand,), node, scope)

    def note_store(self, target: Expression) -> None:
        if isinstance(target, Variable):
            self._body.assigned.add(target)
        elif isinstance(target, Operation) and target.operator in ("field", "index", "pointee"):
            self._body.written_fields.add(target.detail[0] if target.detail else "[]")
            if target.operator == "pointee":  # which may be a struct, with all its fields
                self._body.written_fields.add("*")
            while isinstance(target, Operation) and target.operands:
                target = target.operands[0]
            if isinstance(target, Variable):
                self._body.modified.add(target)

    def _index(self, node: Node, scope: Scope) -> Expression:
        whole = self.lower(field(node, "operand"), scope, is_operand=True)
        found = names.entities(field(node, "operand"), scope)
        if found and not isinstance(found[0], (Variable, Foreign)):  # these are type arguments
            return whole
        if inference.is_method(field(node, "operand"), scope):
            return whole
        index = Operation("index", (whole, self.lower(field(node, "index"), scope)), node, scope)
        subscript = index.operands[1]
        if isinstance(subscript, Variable) and index.operand_kind in ("slice", "array"):
            self._body.subscripts.add(subscript)
        return index

    def _slice(self, node: Node, scope: Scope) -> Expression:
        """Without an end, it has two operands."""
        start, end = node.child_by_field_name("start"), node.child_by_field_name("end")
        whole = self.lower(field(node, "operand"), scope)
        bounds = self.lower(start, scope) if start else 0, *self.each([end] if end else [], scope)
        return Operation("slice", (whole, *bounds), node, scope)

    def _composite(self, body: Node, of: Type | None, scope: Scope) -> Expression:
        """The operands of a map are its keys and values in turn."""
        elements = children(body)
        pairs = [children(each) if each.type == "keyed_element" else [each] for each in elements]
        operator = _COMPOSITES.get(types.kind_of(types.underlying(of)), "struct")
        if operator == "struct":
            return self._struct(body, pairs, of, scope)
        inner = types.element(of)
        values = [self._element(pair[-1], inner, scope) for pair in pairs]
        if operator == "list" and all(len(pair) == 1 for pair in pairs):
            return Operation("list", tuple(values), body, scope, of)
        if operator == "list":
            return Operation("then", (*values, None), body, scope)
        keys = [self._element(pair[0], None, scope) for pair in pairs]
        operands = [operand for entry in zip(keys, values, strict=True) for operand in entry]
        return Operation("map", tuple(operands), body, scope, of)

    def _struct(
        self, body: Node, pairs: list[list[Node]], of: Type | None, scope: Scope
    ) -> Operation:
        """A type out of sight may be no struct, so its keys may be anything."""
        declared = list(types.fields(of))
        keys = [
            scope.file.text(pair[0])
            if len(pair) > 1
            else declared[at]
            if declared[at:]
            else str(at)
            for at, pair in enumerate(pairs)
        ]
        values = [self._element(pair[-1], None, scope) for pair in pairs]
        return Operation("struct", tuple(values), body, scope, of, tuple(keys))

    def _element(self, node: Node, of: Type | None, scope: Scope) -> Expression:
        node = unwrapped(node)
        if node.type == "literal_value":
            return self._composite(node, of, scope) if self._focus.covers(node) else SKIPPED
        return boxed(self.lower(node, scope, is_operand=True), Site(node, scope), of)

    def _call(self, node: Node, scope: Scope, is_covered: bool) -> Expression:
        callee, nodes = inference.callee_of(node, scope), inference.arguments_of(node)
        kind, name, operand, value = callee.type, "", None, None
        if kind in names.SELECTORS:
            found, operand, name, value = self._selection(callee, scope)
        else:
            found = names.entities(callee, scope)
        if operand and not found:  # a method, or a function in a field
            may_be_type = value is None or operand.type == "parenthesized_expression"
            if may_be_type and (method := inference.method_expressed(callee, scope)):
                operand, value = None, method
        elif inference.may_be_type(callee, found, scope) and (
            of := inference.converted_to(callee, scope, found)
        ):
            operands = self.each(nodes[:1], scope)  # none while it is being typed
            return Operation("convert", operands, node, scope, of) if operands else None
        elif found:
            name, operand = found[0].name.rpartition(".")[2], None
            value = self._entity(found, callee)
        elif kind in names.NAMES and scope.file.text(callee) in names.PREDECLARED:
            return self._built_in(scope.file.text(callee), nodes, Site(node, scope))
        else:
            value = self.lower(callee, scope, is_operand=True)
        arguments = self.each(nodes, scope, are_operands=is_covered)
        call = Call(Site(node, scope), name, value, operand, arguments, nodes)
        self._body.calls.append(call)
        return call

    def _built_in(self, name: str, nodes: list[Node], site: Site) -> Expression:
        if name in ("make", "new") and nodes and (of := types.written(nodes[0], site.scope)):
            return Operation(name, self.each(nodes[1:], site.scope), *site, of)
        if name == "new" and nodes and (of := inference.type_of(nodes[0], site.scope)):
            return Operation(name, self.each(nodes[:1], site.scope), *site, of)
        if name in ("make", "new") or not (nodes or name == "recover"):
            return Operation("then", (*self.each(nodes, site.scope), None), *site)
        self._body.recovers |= name == "recover"
        self._body.panics |= name == "panic"
        if name in ("delete", "clear", "copy"):
            self._body.written_fields.add("[]")
        spreads = bool(nodes) and nodes[-1].type == "variadic_argument"
        return Operation(name, self.each(nodes, site.scope), *site, None, ("...",) * spreads)


_UNARY = {"&": "address", "*": "pointee", "<-": "receive"}


def boxed(value: Expression, source: Site, target: Type | None) -> Expression:
    """A value that is put in an interface keeps its type, and is then never nil."""
    if value is None or value is NIL or value is SKIPPED or types.kind_of(target) != "interface":
        return value
    return Operation("box", (value,), *source, target)
