"""Tests whose outcome may follow from earlier ones, in a way that the facts do not show."""

from collections.abc import Collection, Hashable

from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    HELD,
    QUESTION,
    RESULT,
    TRUTH,
    TYPE,
    Answer,
    Echo,
    Part,
    Symbol,
)
from pushcheck.analysis.domain.values import Number, number, part, symbols_in
from pushcheck.analysis.interpreter import arithmetic
from pushcheck.analysis.models.gopherlua import LUA_TYPES
from pushcheck.analysis.targets import target_of

# The parts of a Lua value that are not 0 exactly if it has one of these types. False is no truth.
_TYPES_THAT_PASS: dict[Hashable, Collection[str]] = {
    TRUTH: LUA_TYPES.keys() - {"nil"},
    (QUESTION, "lua.LVCanConvToString"): ("number", "string"),
    **{("convert", name): (name,) for name in LUA_TYPES},
}


def is_tied(tested: Number, state: State) -> bool:
    """Two tests of one value that are not modelled may well exclude each other."""
    return any(
        _may_follow_from_answer(symbol, state)
        or _may_follow_from_call(symbol, state)
        or _may_follow_from_arithmetic(symbol, state)
        for symbol in symbols_in(tested)
    )


def _may_follow_from_answer(symbol: Symbol, state: State) -> bool:
    if not (isinstance(symbol, Part) and symbol.is_a(QUESTION)) or state.facts.mentions(symbol):
        return False
    others = (each for each in symbol.whole.cells if each.is_a(QUESTION))
    if any(not state.facts.allows(each, "==", 0) for each in others if each is not symbol):
        return True
    return isinstance(state.facts.simplified(symbol.whole), int)


def _may_follow_from_call(answer: Symbol, state: State) -> bool:
    """Code that is not followed may well give answers that go together, for one value."""
    echo = echo_of(answer)
    if state.facts.mentions(answer) or not (subjects := _subjects(answer)):
        return False
    tested = {each for form in state.facts for each, _ in form} - {echo}
    related = (each for each in tested if not subjects.isdisjoint(_subjects(each)))
    return echo in state.blurred or not all(_shows_success(each, subjects) for each in related)


def _shows_success(tested: Symbol, values: set[Symbol]) -> bool:
    """Whether it only tells that a call has given one of the values, and not what that is like."""
    if isinstance(tested, Answer) and tested in values:
        return target_of(tested.call).model.effect == "value_or_error"
    result = echo_of(tested) or tested
    if not (isinstance(result, Part) and result.is_a(RESULT)):
        return False
    return any(isinstance(each, Answer) and each.echo is result.whole for each in values)


def _subjects(answer: Symbol) -> set[Symbol]:
    """The values that a call has worked it out from. Empty for what is no result of a call."""
    if isinstance(answer, Part) and answer.is_a(QUESTION):
        return {answer.whole}
    call = answer.echo if isinstance(answer, Answer) else answer
    if isinstance(call, Part) and call.is_a(RESULT):
        call = call.whole
    if not (isinstance(call, Part) and type(call.whole) is Echo):
        return set()
    operands = symbols_in(call.key)
    return set(operands).union(*(_subjects(each) for each in operands if isinstance(each, Answer)))


def echo_of(symbol: Symbol) -> Symbol | None:
    if isinstance(symbol, Part):
        echo = echo_of(symbol.whole)
        return echo and echo.cell(symbol.key)
    return symbol.echo if isinstance(symbol, Answer) else None


def _may_follow_from_arithmetic(symbol: Symbol, state: State) -> bool:
    """As `n&1` does from `n%2`, or from `n == 4`."""
    if not (operands := _operands(symbol)):
        return False
    if all(isinstance(state.facts.simplified(each), int) for each in operands):
        return True
    known = {each for form in state.facts for each, _ in form} | state.blurred
    return any(
        not (operands.isdisjoint(_operands(each)) or are_separate_bits(symbol, each))
        for each in known - {symbol}
    )


def _operands(symbol: Symbol) -> set[Symbol]:
    """What it is worked out from, by operators that give no sum. Empty for any other symbol."""
    key = symbol.key if isinstance(symbol, Part) else None
    if not (type(key) is tuple and key[0] in arithmetic.OPERATORS):
        return set()
    return set().union(*(_operands(each) or {each} for each in symbols_in(key)))


def are_separate_bits(first: Symbol, second: Symbol) -> bool:
    match [each.key for each in (first, second) if isinstance(each, Part)]:
        case [("&", ours, int(our_mask)), ("&", theirs, int(their_mask))]:
            return ours == theirs and not our_mask & their_mask
    return False


def contradicts_type(tested: Number, facts: Facts) -> bool:
    """Whether what is now known of a Lua value fits none of the types that it may have."""
    if len(symbols := symbols_in(tested)) != 1 or not isinstance(symbol := symbols[0], Part):
        return False
    if symbol.key not in (TYPE, HELD) and symbol.key not in _TYPES_THAT_PASS:
        return False
    value = symbol.whole
    tests = [each for each in value.cells if each.key in _TYPES_THAT_PASS and each.terms in facts]
    if not tests:
        return False
    kind = number(part(value, TYPE))
    ranges = facts.allowed(kind.terms) if isinstance(kind, Symbol) else (facts.bounds(kind),)
    possible = [
        name for low, high in ranges for at, name in enumerate(LUA_TYPES) if low <= at <= high
    ]
    return bool(possible) and not any(
        all(_fits(test, name, facts) for test in tests) for name in possible
    )


def _fits(test: Part, lua_type: str, facts: Facts) -> bool:
    """Whether a value of this type can give the test the outcome that it has."""
    if test.key == TRUTH and lua_type == "boolean":
        held = number(part(test.whole, HELD))
        return any(facts.allows(test, s, 0) and facts.allows(held, s, 0) for s in ("==", "!="))
    return facts.allows(test, "!=" if lua_type in _TYPES_THAT_PASS[test.key] else "==", 0)
