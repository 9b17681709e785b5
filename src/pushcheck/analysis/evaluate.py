"""Evaluates expressions. One state goes in, and one comes out for each way that they can go."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pushcheck.analysis.api import (
    METHODS,
    MULT_RET,
    PARAMETER_FIELDS,
    PSEUDO_INDICES,
    TYPE_NAMES,
    BoundMethod,
)
from pushcheck.analysis.arithmetic import UNARY, arithmetic
from pushcheck.analysis.bindings import note_binding
from pushcheck.analysis.conditions import LUA_NIL, Ways, compare
from pushcheck.analysis.context import Context
from pushcheck.analysis.facts import HOLDS
from pushcheck.analysis.faults import TooCoarseError
from pushcheck.analysis.initial import fixed_value, zero_value
from pushcheck.analysis.state import State
from pushcheck.analysis.values import (
    Closure,
    Symbol,
    Value,
    not_nil,
    part,
)
from pushcheck.go import types
from pushcheck.go.expressions import value_of
from pushcheck.go.ir import Assign, Call, Expression, Imported, Nil, Operation, Part, Record, Then
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.go.syntax import field

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine

Outcomes = list[tuple[State, Value]]

_LIBRARY_VALUES: dict[str, Value] = {
    "MultRet": MULT_RET,
    "LNil": LUA_NIL,
    **TYPE_NAMES,
    **PSEUDO_INDICES,
}


class Evaluator:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._context = machine.context
        self._learns = machine.precision.width > 1

    def evaluate(self, expression: Expression, state: State) -> Outcomes:
        match expression:
            case None | int() | bytes() | Nil() | Variable():
                return [(state, self._plain(expression, state))]
            case Call():
                called = self._machine.calls.call(expression, state)
                return [(after, results[0] if results else Symbol()) for after, results in called]
            case Operation():
                return self._operation(expression, state)
            case Then(effects, value):
                ways = self.each(effects, state)
                for after, values in ways:
                    self._machine.literals.let_escape(values, after)
                return [outcome for after, _ in ways for outcome in self.evaluate(value, after)]
            case Function():
                return [(state, Closure(expression))]
            case Imported():
                return self._imported(expression, state)
            case Part():
                return self._part(expression, state)
            case Record():
                return self._record(expression, state)

    def _plain(self, expression: int | bytes | Nil | Variable | None, state: State) -> Value:
        if isinstance(expression, Variable):
            return self.read(expression, state)
        return Symbol() if expression is None else expression

    def each(
        self, expressions: Sequence[Expression], state: State
    ) -> list[tuple[State, list[Value]]]:
        ways: list[tuple[State, list[Value]]] = [(state, [])]
        for expression in expressions:
            if expression is None or isinstance(expression, (int, bytes, Variable)):
                for before, values in ways:  # these cannot fork, and are most of all operands
                    values.append(self._plain(expression, before))
                continue
            ways = [
                (after, [*values, value])
                for before, values in ways
                for after, value in self.evaluate(expression, before)
            ]
        return ways

    def results(
        self, expressions: Sequence[Expression], wanted: int, state: State
    ) -> list[tuple[State, list[Value]]]:
        """At least `wanted` values, which may all come from one call."""
        if len(expressions) == 1 and isinstance(expressions[0], Call):
            ways = self._machine.calls.call(expressions[0], state)
        else:
            ways = self.each(expressions, state)
        for _, values in ways:
            missing = [Symbol() for _ in range(wanted - len(values))]
            if len(missing) == len(values) == 1:
                missing[0].beside = values[0]
            values += missing
        return ways

    def read(self, variable: Variable, state: State) -> Value:
        if (value := state.variables.get(variable)) is not None:
            return value
        cell = self._context.symbol(variable, variable.name)
        if cell in state.heap:
            return state.heap[cell]
        fixed = self._context.once(fixed_value, variable)
        if isinstance(fixed, (Record, Call)):
            cell.lowest = 1
            if isinstance(fixed, Record) and cell.fields is None:
                cell.fields = {}  # it may refer to itself
                cell.fields = {k: self.evaluate(v, State())[0][1] for k, v, _ in fixed.items}
                cell.built_as = fixed.type
            return cell
        return cell if fixed is None else self.evaluate(fixed, state)[0][1]

    def assign(self, statement: Assign, state: State) -> list[State]:
        targets, states = statement.targets, []
        for before, values in self.results(statement.values, len(targets), state):
            current = [before]
            if len(statement.values) == 1 and isinstance(statement.values[0], Variable):
                values[0] = _copied(values[0], before)
            for target, value in zip(targets, values, strict=False):
                current = [
                    after
                    for each in current
                    for after in self._store(target, value, statement.declares, each)
                ]
            if len(targets) == 1 and isinstance(variable := targets[0], Variable) and variable.name:
                for after in current:
                    note_binding(self._machine, statement.values[0], variable, after)
            states += current
        return states

    def _store(self, target: Expression, value: Value, declares: bool, state: State) -> list[State]:
        machine = self._machine
        if isinstance(target, Variable):
            if isinstance(value, Symbol) and not value.is_named:
                value.name = target.name
            if declares or target in state.variables:
                machine.declare(state, target, value)
                return [state]
            state.heap[self._context.symbol(target, target.name)] = _number_if_nil(value)
            states = [state]
        elif isinstance(target, Part):
            places = self.each([target.whole, target.subscript], state)
            for after, (whole, index) in places:
                if isinstance(whole, Symbol) and (target.key or target.subscript is not None):
                    after.heap[whole.cell(target.key or ("[]", index))] = _number_if_nil(value)
            states = [after for after, _ in places]
        elif target is None and machine.precision.is_narrow and self._holds_state(value):
            raise TooCoarseError
        else:
            states = [after for after, _ in self.evaluate(target, state)]
        for after in states:
            machine.literals.let_escape([value], after)
        return states

    def _holds_state(self, value: Value) -> bool:
        """In a narrow run, only states and their holders have lasting symbols."""
        if not isinstance(value, Symbol):
            return False
        is_input = not (value.born or value is LUA_NIL or type(value.key) is tuple)
        return is_input or any(map(self._holds_state, (value.fields or {}).values()))

    def _imported(self, name: Imported, state: State) -> Outcomes:
        if name.name in _LIBRARY_VALUES:
            return [(state, _LIBRARY_VALUES[name.name])]
        if (value := self._context.once(_imported_value, name)) is not None:
            return self.evaluate(value, state)
        symbol = self._context.symbol((name.package.path, name.name), name.name)
        if name.name.startswith(("Err", "EOF", "LTrue", "LFalse")):
            symbol.lowest = 1
            symbol.type_name = b"LBool" if name.name[0] == "L" else b""
        return [(state, symbol)]

    def _part(self, expression: Part, state: State) -> Outcomes:
        if expression.key is None:
            ways = self.each([expression.whole, expression.subscript], state)
            return [(after, after.load(whole, ("[]", index))) for after, (whole, index) in ways]
        method = self._context.once(_method_value, expression.site) if expression.site else None
        if expression.key in METHODS and expression.site and self._is_of_state(expression.site):
            wholes = self.evaluate(expression.whole, state)
            return [(after, part(whole, BoundMethod(expression.key))) for after, whole in wholes]
        if method:
            return [
                (after, Closure(method.methods[0], after.follow(whole, method.path)))
                for after, whole in self.evaluate(expression.whole, state)
            ]
        wholes = self.evaluate(expression.whole, state)
        return [(after, after.load(whole, expression.key)) for after, whole in wholes]

    def _is_of_state(self, selector: Site) -> bool:
        operand = field(selector.node, "operand")
        return self._context.lua.is_state(types.type_of(operand, selector.scope))

    def _record(self, record: Record, state: State) -> Outcomes:
        outcomes: Outcomes = []
        for after, values in self.each([value for _, value, _ in record.items], state):
            made = not_nil()
            made.built_as = record.type
            made.fields = {
                key: value for (key, _, _), value in zip(record.items, values, strict=True)
            }
            if _is_parameters(record.type):
                if "0" in made.fields:  # its fields are given in order
                    made.fields = dict(zip(PARAMETER_FIELDS, values, strict=False))
                made.fields.setdefault("NRet", 0)
            else:  # code that is not followed may change the rest
                made.fields = {
                    key: made.fields[key]
                    for key, source, _ in record.items
                    if isinstance(made.fields[key], (Symbol, Closure)) or isinstance(source, Call)
                }
                if record.type.node.type == "map_type":
                    made.lowest = 0
            outcomes.append((after, made))
        return outcomes

    def _operation(self, operation: Operation, state: State) -> Outcomes:
        sign, left, right = operation
        if sign in HOLDS or sign in ("!", "&&", "||"):
            holds, fails = self.test(operation, state)
            return [*((after, 1) for after in holds), *((after, 0) for after in fails)]
        if sign == "zero" and isinstance(left, Variable):
            return [(state, zero_value(left))]
        if sign == "float":
            return [(state, self._context.symbol(left, ""))]
        if sign in UNARY:
            return [(after, UNARY[sign](value)) for after, value in self.evaluate(left, state)]
        if sign == "address":
            return self._address(left, state)
        ways = self.each([left, right], state)
        if sign in ("min", "max"):
            return [way for after, (a, b) in ways for way in self._extreme(sign, a, b, after)]
        return [(after, arithmetic(sign, a, b, after)) for after, (a, b) in ways]

    def _extreme(self, name: str, left: Value, right: Value, state: State) -> Outcomes:
        holds, fails = compare(left, "<" if name == "min" else ">", right, state, self._learns)
        return [*((after, left) for after in holds), *((after, right) for after in fails)]

    def _address(self, target: Expression, state: State) -> Outcomes:
        """Whoever gets the address may change the variable, but not what a struct was made of."""
        outcomes = self.evaluate(target, state)
        for position, (after, value) in enumerate(outcomes):
            is_struct = isinstance(value, Symbol) and (value.built_as or not value.born)
            if isinstance(value, Symbol) and value.built_as:
                is_struct = value.built_as.node.type != "map_type"
                if _is_parameters(value.built_as):
                    after.heap[value.cell("NRet")] = Symbol("NRet")
            if isinstance(target, Variable) and target in after.variables and not is_struct:
                unknown = after.variables[target] = Symbol(target.name)
                pointer = not_nil()
                pointer.fields, pointer.points_to = {"*": unknown}, (target, value)
                outcomes[position] = after, pointer
            elif isinstance(value, Symbol) and self._learns:
                after.facts.assume_that(value, "!=", 0)
        return outcomes

    def test(self, condition: Expression, state: State) -> Ways:
        if condition is None:
            return [state], [state.copy()]
        if isinstance(condition, Operation):
            sign, left, right = condition
            if sign == "!":
                return self.test(left, state)[::-1]
            if sign in ("&&", "||"):
                return self._test_both(sign, left, right, state)
            if sign in HOLDS:
                if sign in ("==", "!="):
                    left, right = self._as_constant(left), self._as_constant(right)
                pairs = self.each([left, right], state)
                return _gathered(
                    [compare(a, sign, b, after, self._learns) for after, (a, b) in pairs]
                )
        outcomes = self.evaluate(condition, state)
        return _gathered(
            [compare(value, "!=", 0, after, self._learns) for after, value in outcomes]
        )

    def _test_both(self, sign: str, left: Expression, right: Expression, state: State) -> Ways:
        holds, fails = self.test(left, state)
        if sign == "&&":
            return _gathered([([], fails), *(self.test(right, after) for after in holds)])
        return _gathered([(holds, []), *(self.test(right, after) for after in fails)])

    def _as_constant(self, operand: Expression) -> Expression:
        """Names out of sight that a value is compared with are taken to differ from each other."""
        if isinstance(operand, Imported) and operand.name not in _LIBRARY_VALUES:
            is_unseen = self._context.once(_imported_value, operand) is None
            return operand.name.encode() if is_unseen else operand
        return operand


def _gathered(ways: list[Ways]) -> Ways:
    return [s for holds, _ in ways for s in holds], [s for _, fails in ways for s in fails]


def _number_if_nil(value: Value) -> Value:
    return 0 if value is Nil.NIL else value


def _copied(value: Value, state: State) -> Value:
    """Assigning a struct copies it, which only matters of the one that holds NRet."""
    if not (isinstance(value, Symbol) and value.built_as and _is_parameters(value.built_as)):
        return value
    copy = not_nil()
    copy.built_as = value.built_as
    settings = ((name, state.load(value, name)) for name in PARAMETER_FIELDS)
    copy.fields = {name: held for name, held in settings if held is not value.cell(name)}
    return copy


def _is_parameters(built_as: Site) -> bool:
    """Whether it is GopherLua's `P`."""
    written = types.written(*built_as)
    return written is not None and written.name == "P"


def _imported_value(_: Context, name: Imported) -> Expression:
    return value_of(name.package.find(name.name))


def _method_value(_: Context, site: Site) -> types.Member | None:
    operand, name = site.node.named_children[0], site.scope.file.text(site.node.named_children[-1])
    found = types.member(types.type_of(operand, site.scope), name)
    return found if found and len(found.methods) == 1 else None
