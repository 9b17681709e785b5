"""Evaluates expressions. One state goes in, and one comes out for each way that they can go."""

from collections.abc import Sequence

from pushcheck.analysis import states
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    RESULT,
    Answer,
    Made,
    Part,
    Skipped,
    Symbol,
    blurred,
    is_pointer,
    not_nil,
)
from pushcheck.analysis.domain.values import Closure, Value, number
from pushcheck.analysis.errors import TooCoarseError
from pushcheck.analysis.interpreter import (
    arithmetic,
    boxes,
    calls,
    closures,
    conditions,
    guards,
    memory,
    operations,
    panics,
    pointers,
)
from pushcheck.analysis.interpreter.conditions import gathered
from pushcheck.analysis.interpreter.events import Examined
from pushcheck.analysis.interpreter.run import Returns, Run, Ways
from pushcheck.analysis.models.gopherlua import CONSTANTS
from pushcheck.analysis.targets import target_of
from pushcheck.go import inference, types
from pushcheck.go.ir import NIL, SKIPPED, Assign, Call, Comparison, Expression, Operation
from pushcheck.go.scope import Foreign, Function, Variable

type Outcomes = list[tuple[State, Value]]

_COMPOUND = frozenset({Call, Operation, Comparison})
_PLACES = ("field", "index", "pointee", "element")
_LOGICAL = ("!", "&&", "||", "is")


def evaluate(run: Run, expression: Expression, state: State) -> Outcomes:
    if type(expression) is Call:
        called = call(run, expression, state)
        return [(after, results[0] if results else Symbol()) for after, results in called]
    if type(expression) is Operation and expression.operator not in _LOGICAL:
        return _operation(run, expression, state)
    if type(expression) in _COMPOUND:
        holds, fails = test(run, expression, state)
        return [*((after, 1) for after in holds), *((after, 0) for after in fails)]
    return [(state, _plain(run, expression, state))]


def _plain(run: Run, expression: Expression, state: State) -> Value:
    """These cannot fork, and are most of all operands."""
    if isinstance(expression, Variable):
        value = state.variables.get(expression)
        return memory.read(run, expression, state) if value is None else value
    if type(expression) is int or type(expression) is bytes:
        return expression
    if expression is None or expression is SKIPPED:
        return Symbol() if expression is None else Skipped()
    if isinstance(expression, Function):
        return Closure(expression)
    if isinstance(expression, Foreign):
        if constant := CONSTANTS.get(expression.qualified):
            return run.lua_nil if constant[0] is None else constant[0]
        return run.input(expression)
    assert not isinstance(expression, (Operation, Comparison, Call))
    return expression


def each(run: Run, expressions: Sequence[Expression], state: State) -> Returns:
    values: list[Value] = []
    for position, expression in enumerate(expressions):
        if type(expression) not in _COMPOUND:
            values.append(_plain(run, expression, state))
            continue
        outcomes = evaluate(run, expression, state)
        if len(outcomes) != 1:
            return [
                (last, [*values, value, *rest])
                for after, value in outcomes
                for last, rest in each(run, expressions[position + 1 :], after)
            ]
        state, value = outcomes[0]
        values.append(value)
    return [(state, values)]


def results(run: Run, expressions: Sequence[Expression], wanted: int, state: State) -> Returns:
    """At least `wanted` values, which may all come from one call."""
    sole = expressions[0] if len(expressions) == 1 else None
    ways = call(run, sole, state) if isinstance(sole, Call) else each(run, expressions, state)
    for _, values in ways:
        while len(values) < wanted:
            values.append(run.shared((RESULT, sole, *values), _further_result(values)))
    return ways


def _further_result(earlier: list[Value]) -> Value:
    first = earlier[0] if earlier else None
    if isinstance(first, Answer):
        echo = first.echo and first.echo.cell((RESULT, len(earlier)))
        beside = first if len(earlier) == 1 else None
        return Answer(first.call, is_blurred=first.is_blurred, echo=echo, beside=beside)
    return Skipped() if isinstance(first, Skipped) else Symbol()


def operands(run: Run, called: Call, state: State) -> Returns:
    """The receiver or the function value, and then the arguments."""
    callee = 0 if isinstance(called.callee, Foreign) else called.callee
    target = target_of(called)
    if target.functions and called.operand and (place := _place_for_method(called)):
        return [
            (last, [pointer, *values])
            for after, pointer in _address(run, place, "", state)
            for last, values in results(run, called.arguments, _spread(called), after)
        ]
    sole = called.arguments[0] if len(called.arguments) == 1 else None
    if type(sole) is not Call or target.model.effect == "push" or sole.result_count < 2:
        return each(run, (callee, *called.arguments), state)
    return [
        (after, [receiver, *values])
        for before, receiver in evaluate(run, callee, state)
        for after, values in results(run, called.arguments, sole.result_count, before)
    ]


def _place_for_method(called: Call) -> Expression:
    """The `x` of `x.m()`, if that stands for `(&x).m()` and `x` is no struct."""
    target = target_of(called)
    receiver = target.functions[0].receiver if not target.path else None
    if not (receiver and pointers.is_to_plain_value(receiver)):
        return None
    return None if types.kind_of(called.receiver_type) == "pointer" else called.callee


def _spread(called: Call) -> int:
    """How many arguments it has, which may all come from one call."""
    sole = called.arguments[0] if len(called.arguments) == 1 else None
    return max(sole.result_count, 1) if isinstance(sole, Call) else len(called.arguments)


def call(run: Run, called: Call, state: State) -> Returns:
    outcomes: Returns = []
    for after, values in operands(run, called, state):
        if after.deferred or after.is_caught:
            panics.before_call(run, called, values[1:], after)
        outcomes += calls.invoke(run, called, after, values[0], values[1:])
    return outcomes


def _operation(run: Run, operation: Operation, state: State) -> Outcomes:
    operator = operation.operator
    if operator == "address":
        outcomes = _address(run, operation.operands[0], operation.operand_kind, state)
        for after, pointer in outcomes:
            pointers.let_go(run, pointer, after)
        return outcomes
    ways = each(run, operation.operands, state)
    if operator == "panic":
        for after, _ in ways:
            panics.raise_(run, operation.site, after)
        return []
    if operator in ("min", "max") and len(operation.operands) == 2 and operation.kind == "int":
        return [way for after, (a, b) in ways for way in _extreme(run, operator, a, b, after)]
    for after, values in ways if state.deferred or state.is_caught else ():
        panics.before_operation(run, operation, values, after)
    apply = operations.OPERATIONS.get(operator, operations.unknown)
    return [(after, apply(run, operation, values, after)) for after, values in ways]


def _extreme(run: Run, name: str, left: Value, right: Value, state: State) -> Outcomes:
    sign = "<" if name == "min" else ">"
    holds, fails = conditions.compare_numbers(run, number(left), sign, number(right), state)
    return [*((after, left) for after in holds), *((after, right) for after in fails)]


def _address(run: Run, target: Expression, kind: str, state: State) -> Outcomes:
    """`kind` is that of the target. A pointer to a struct is not told from the struct."""
    is_literal = isinstance(target, Operation) and target.operator in ("struct", "list", "map")
    if is_literal or kind in ("struct", "array"):
        outcomes = evaluate(run, target, state)
        for after, value in outcomes:
            after.facts.assume_that(number(value), "!=", 0) if run.learns else None
            if isinstance(value, Symbol) and not is_literal:
                run.addressed_structs.add(value)
        return outcomes
    if isinstance(target, Variable):
        return [(state, pointers.to_variable(run, target))]
    if isinstance(target, Operation) and target.operator in ("field", "index"):
        if not run.precision.is_sliced:
            ways = each(run, target.operands, state)
            return [(s, pointers.to_part(run, target, values, s)) for s, values in ways]
    elif isinstance(target, Operation) and target.operator == "pointee":
        return evaluate(run, target.operands[0], state)
    return [(after, not_nil()) for after in _store(run, target, blurred(), state)]


def test(run: Run, condition: Expression, state: State) -> Ways:
    if condition is None or condition is SKIPPED:
        return [state], [state.copy()]
    if isinstance(condition, Comparison):
        pairs = each(run, (condition.left, condition.right), state)
        if len(pairs) == 1:
            after, (left, right) = pairs[0]
            return conditions.compare(run, condition, left, right, after)
        return gathered(
            [conditions.compare(run, condition, a, b, after) for after, (a, b) in pairs]
        )
    if not (isinstance(condition, Operation) and condition.operator in _LOGICAL):
        outcomes = evaluate(run, condition, state)
        return gathered([conditions.truth(run, value, after) for after, value in outcomes])
    first = condition.operands[0]
    if condition.operator == "is":
        outcomes = evaluate(run, first, state)
        return gathered([_has_type(run, condition, value, after) for after, value in outcomes])
    holds, fails = test(run, first, state)
    if condition.operator == "!":
        return fails, holds
    second = condition.operands[1]
    if condition.operator == "&&":
        return gathered([([], fails), *(test(run, second, after) for after in holds)])
    return gathered([(holds, []), *(test(run, second, after) for after in fails)])


def _has_type(run: Run, condition: Operation, value: Value, state: State) -> Ways:
    wanted = condition.target
    if (code := boxes.type_number(wanted)) is not None:
        return conditions.has_type(run, value, code, state)
    run.events.append(Examined(value))
    is_any = wanted is not None and wanted.name == "any"
    if is_any or (wanted and wanted.qualified == "lua.LValue" and _is_lua_value(value)):
        return conditions.truth(run, value, state)
    answer = conditions.ask(value, "is", types.spelling(wanted).encode())
    if isinstance(value, Made):  # code in sight knows better
        state.blurred |= {answer}
    holds, fails = conditions.truth(run, 0 if value is NIL else answer, state)
    return [
        s for s in holds if not run.learns or s.facts.assume_that(number(value), "!=", 0)
    ], fails


def _is_lua_value(value: Value) -> bool:
    """Whether the API gave it."""
    return bool(boxes.lua_type_of(value)) or (
        type(value) is not Made and isinstance(value, Symbol) and value.lowest == 1
    )


def assign(run: Run, statement: Assign, state: State) -> list[State]:
    targets, sources = statement.targets, statement.values
    after_all = []
    for before, values in results(run, sources, len(targets), state):
        current = [before]
        for position, target in enumerate(targets):
            value = values[position]
            if type(target) is Variable:
                source = sources[position] if position < len(sources) else None
                for after in current:
                    held = _as_own(run, target, source, value, after)
                    if statement.declares or not _overwrites(run, target, held, after):
                        memory.store(run, target, held, after, declares=statement.declares)
            else:
                current = [s for after in current for s in _store(run, target, value, after)]
        after_all += current
    return after_all


def _overwrites(run: Run, target: Variable | Part, value: Value, state: State) -> bool:
    """A struct whose address was taken stays the same object, and gets the new fields."""
    if not (run.addressed_structs and isinstance(value, Symbol)):
        return False
    if isinstance(target, Variable):
        old, of = state.variables.get(target), inference.of_variable(target)
    elif isinstance(target, Part) and target.place:
        old, of = state.load(target.whole, target.key), target.place.type
    else:
        return False
    if isinstance(old, Symbol) and old in run.addressed_structs and types.kind_of(of) == "struct":
        memory.overwrite(old, value, state)
        return True
    return False


def _as_own(run: Run, target: Variable, source: Expression, value: Value, state: State) -> Value:
    """A struct is copied when it is assigned, which only shows if one of the two is changed."""
    if run.precision.is_sliced and type(value) is not Skipped:
        if arithmetic.is_failure(value):  # it may become a part of a text that is left out
            raise TooCoarseError
        guards.check_binding(run, target, value, state)
        if type(source) is not Call or target_of(source).kind != "model":
            value = pointers.unless_changed_unseen(target, value)
    made_as = value.type if isinstance(value, Made) else None
    is_struct = made_as is not None and types.kind_of(made_as) == "struct"
    if is_struct and run.precision.is_sliced and not states.holds_state(made_as):
        closures.store(run, value, state)
        return Skipped()
    if type(source) is Variable or (type(source) is Operation and source.operator in _PLACES):
        body, ends = run.frame.body, (target, _variable_under(source))
        may_show = is_struct or any(
            each in body.modified or each in body.addressed for each in ends
        )
        if may_show and types.kind_of(inference.of_variable(target)) in ("struct", "array"):
            return memory.copied(value, state)
    return value


def _variable_under(place: Expression) -> Expression:
    while type(place) is Operation and place.operator in _PLACES:
        place = place.operands[0]
    return place


def _store(run: Run, target: Expression, value: Value, state: State) -> list[State]:
    """To anything but a variable that is declared."""
    if run.precision.is_sliced:
        guards.check_store(run, value, state)
    if isinstance(target, Variable):
        memory.store(run, target, value, state, declares=False)
    if not isinstance(target, Operation):
        return [state]
    ways = each(run, target.operands, state)
    for after, (whole, *subscript) in ways:
        closures.store(run, value, after)
        memory.let_escape(boxes.unboxed(value), after)
        if not isinstance(whole, Symbol):
            continue
        if run.precision.is_sliced and not (is_pointer(whole) or states.holds_state(target.type)):
            continue  # it is never loaded
        if type(whole) is Skipped and states.is_state(target.type):  # its holder may be in use
            raise TooCoarseError
        if target.operator == "field":
            if isinstance(
                owner := after.follow(whole, target.member.path if target.member else ()), Symbol
            ):
                operations.field(run, target, [whole], after)
                cell = owner.cell(target.detail[0], place=target)
                if not _overwrites(run, cell, value, after):
                    memory.set_part(cell, value, after)
        elif target.operator == "index":
            memory.set_element(
                whole, subscript[0], value, after, is_map=target.operand_kind == "map"
            )
        elif target.operator == "pointee":
            pointers.store(run, whole, target, value, after)
    return [after for after, _ in ways]
