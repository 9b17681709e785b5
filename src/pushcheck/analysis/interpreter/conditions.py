"""Splits a state by a comparison."""

lazy import struct

from pushcheck.analysis.domain.facts import ANY, HOLDS, OPPOSITE, intersection
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    GO_TYPE,
    HELD,
    QUESTION,
    TYPE,
    Answer,
    Input,
    Made,
    Part,
    Symbol,
    blurred,
)
from pushcheck.analysis.domain.values import (
    Number,
    Value,
    code_of,
    length,
    number,
    outcome_of,
    part,
    replaced,
    subtract,
    symbols_in,
)
from pushcheck.analysis.interpreter import boxes, kinship, ties
from pushcheck.analysis.interpreter.events import Examined, NilTested
from pushcheck.analysis.interpreter.memory import PRESENT
from pushcheck.analysis.interpreter.run import Run, Ways
from pushcheck.analysis.models.gopherlua import LUA_TYPES
from pushcheck.go import inference, types
from pushcheck.go.ir import NIL, Comparison
from pushcheck.go.scope import Foreign, Type
lazy from pushcheck.analysis.interpreter import factories


def gathered(ways: list[Ways]) -> Ways:
    return [s for holds, _ in ways for s in holds], [s for _, fails in ways for s in fails]


def compare(run: Run, test: Comparison, left: Value, right: Value, state: State) -> Ways:
    """Go's comparison, which depends on the types of its operands."""
    ways = _compare(run, test, left, right, state)
    return factories.possible(run, left, ways) if run.learns else ways


def _compare(run: Run, test: Comparison, left: Value, right: Value, state: State) -> Ways:
    sign = test.sign
    if test.operands is None or (type(left) is int and type(right) is int):
        return compare_numbers(run, number(left), sign, number(right), state)
    if right is NIL:
        run.events += [Examined(left)] if _may_be_converted(left) else []
        if isinstance(left, Symbol) and left.lowest == 1 and not isinstance(left, Made):
            run.events.append(NilTested(left, test, state.trail))
        ways = _is_nil(run, left, test, state)
        return ways if sign == "==" else ways[::-1]
    first, second = (inference.type_of(*site) for site in test.operands)
    kinds = {types.kind_of(first), types.kind_of(second)}
    if sign in ("==", "!=") and (ways_ := _equal(run, left, first, right, second, state)):
        return ways_ if sign == "==" else ways_[::-1]
    if "bool" in kinds and 1 in (left, right):  # true is any number but 0
        return compare_numbers(run, number(right if left == 1 else left), OPPOSITE[sign], 0, state)
    if "float" in kinds or float in (type(left), type(right)):
        return compare_numbers(run, _rank(left), sign, _rank(right), state)
    if "string" in kinds or bytes in (type(left), type(right)):
        return _compare_text(run, left, sign, right, state)
    return compare_numbers(run, number(left), sign, number(right), state)


def _may_be_converted(value: Value) -> bool:
    return isinstance(value, Input) or (isinstance(value, Part) and value.is_a("convert"))


def compare_numbers(run: Run, left: Number, sign: str, right: Number, state: State) -> Ways:
    """Unless the run learns, it keeps only what bears on a count. A join would lose the rest."""
    difference = subtract(left, right)
    if isinstance(difference, int):
        return ([state], []) if state.facts.assume(difference, HOLDS[sign]) else ([], [state])
    if not (run.learns or any(map(_is_count, symbols_in(difference)))):
        possible = (state.facts.bounds(difference, 0),)
        if possible == ANY:
            return [state], [state.copy()]
        if not intersection(possible, HOLDS[sign]):
            return [], [state]
        return [state], [state.copy()] if intersection(possible, HOLDS[OPPOSITE[sign]]) else []
    other, is_tied = state.copy(), ties.is_tied(difference, state)
    holds = [state] if _assume(state, difference, sign) else []
    fails = [other] if _assume(other, difference, OPPOSITE[sign]) else []
    if holds and fails and (is_tied or is_guess(difference, state)):
        test = object()
        state.doubt(way=(test, True))
        other.doubt(way=(test, False))
    return holds, fails


def is_guess(tested: Number, state: State) -> bool:
    """Whether one outcome of a test may be impossible, for a reason that is not known here."""
    is_fixed = (isinstance(s, Input) and isinstance(s.source, Foreign) for s in symbols_in(tested))
    return state.is_blurred(tested) or all(is_fixed) or kinship.may_repeat_decision(tested, state)


def _is_count(symbol: Symbol) -> bool:
    return symbol.lowest == 0 and not (isinstance(symbol, Part) and symbol.key == TYPE)


def ask(subject: Value, *question: Value | str) -> Symbol:
    """The answer to a test that is not modelled. It is the same each time."""
    return subject.cell((QUESTION, *question)) if isinstance(subject, Symbol) else blurred()


def truth(run: Run, value: Value, state: State) -> Ways:
    ways = compare_numbers(run, number(value), "!=", 0, state)
    return factories.possible(run, value, ways) if run.learns else ways


def _is_nil(run: Run, value: Value, test: Comparison, state: State) -> Ways:
    if run.is_in_use(value, state):
        return [], [state]
    is_nil, is_not = compare_numbers(run, number(value), "==", 0, state)
    if not (run.learns and is_nil and is_not and test.operands):
        return is_nil, is_not
    if types.kind_of(inference.type_of(*test.operands[0])) == "slice":
        is_nil = [each for each in is_nil if each.facts.assume_that(length(value), "==", 0)]
    elif isinstance(value, Answer) and value.beside:
        _doubt_both_or_neither(value, value.beside, is_nil + is_not)
    elif isinstance(value, Part) and value.is_a(ELEMENT):
        _doubt_nil_entry(value, is_nil)
    return is_nil, is_not


def _doubt_nil_entry(entry: Part, states: list[State]) -> None:
    """Few maps hold nil, so code that has found a key may rely on its value."""
    is_present = entry.whole.cell((PRESENT, entry.subject))
    for state in states:
        if not state.facts.allows(is_present, "==", 0):
            state.doubt()


def _doubt_both_or_neither(error: Symbol, value: Symbol, states: list[State]) -> None:
    """A call gives a value or an error, as code that tests the value first relies on."""
    for state in states:
        signs = [[s for s in ("==", "!=") if state.facts.allows(x, s, 0)] for x in (error, value)]
        if signs[0] == signs[1]:
            state.doubt()


def _equal(
    run: Run, left: Value, first: Type | None, right: Value, second: Type | None, state: State
) -> Ways | None:
    """For interface values and for names out of sight. None for any others."""
    if _is_foreign(left) or (_is_typed(left) and not _is_typed(right)):
        left, first, right, second = right, second, left, first
    if isinstance(right, Input) and _is_foreign(right) and not _is_foreign(left):
        return _is_constant(run, left, right, state)
    if types.kind_of(first) == "interface" or types.kind_of(second) == "interface":
        left, right = boxes.box(left, first), boxes.box(right, second)
        left, right = (right, left) if _is_typed(left) else (left, right)
    if not (isinstance(right, Made) and _is_typed(right)):
        return None
    same, other = has_type(run, left, right.fields[TYPE], state)
    if HELD not in right.fields and boxes.lua_type_of(right) == "nil":
        return same, other
    by_value = types.kind_of(right.type) in ("int", "bool", "string")
    ours = part(left, HELD) if by_value else boxes.unboxed(left)
    difference = subtract(number(ours), number(boxes.unboxed(right)))
    return gathered([([], other), *(compare_numbers(run, difference, "==", 0, s) for s in same)])


def _is_typed(value: Value) -> bool:
    return isinstance(value, Made) and TYPE in value.fields


def _is_foreign(value: Value) -> bool:
    return isinstance(value, Input) and isinstance(value.source, Foreign)


def _is_constant(run: Run, value: Value, constant: Input, state: State) -> Ways:
    """Names out of sight that a value is compared with are taken to differ from each other."""
    if value is NIL:
        return [], [state]
    if not isinstance(value, Symbol):
        return truth(run, ask(constant, "==", value), state)
    code = code_of(repr(constant.source).encode())
    same, other = compare_numbers(run, value.cell(".constant"), "==", code, state)
    for each in same if run.learns else ():
        if not each.facts.allows(value, "!=", 0):  # as an error that is nil is not io.EOF
            each.doubt()
        elif isinstance(value, Answer) and value.beside:
            each.facts.assume_that(value, "!=", 0)
    return same, other


def has_type(run: Run, value: Value, wanted: int, state: State) -> Ways:
    """What has a type is not nil."""
    if value is NIL:
        return [], [state]
    run.events += [] if isinstance(value, Made) else [Examined(value)]
    same, other = compare_numbers(
        run, number(part(value, TYPE if wanted < len(LUA_TYPES) else GO_TYPE)), "==", wanted, state
    )
    if run.learns:
        same = [each for each in same if each.facts.assume_that(number(value), "!=", 0)]
    return same, other


def _rank(value: Value) -> Number:
    """An integer that is ordered as the float is."""
    if isinstance(value, (int, float)) and abs(value) < 1e300:
        bits: int = struct.unpack("q", struct.pack("d", abs(value)))[0]
        return bits if value >= 0 else -bits
    return outcome_of("rank", value)


def _compare_text(run: Run, left: Value, sign: str, right: Value, state: State) -> Ways:
    if sign not in ("==", "!="):
        return compare_numbers(run, number(left), sign, number(right), state)
    if isinstance(left, bytes):
        left, right = right, left
    if right == b"":
        same, other = compare_numbers(run, length(left), "==", 0, state)
        implied: tuple[Number, Number] = number(left), 0
    else:
        same, other = compare_numbers(run, number(left), "==", number(right), state)
        implied = length(left), len(right) if isinstance(right, bytes) else length(left)
    if run.learns:  # an earlier test may have shown its text or its length
        same = [each for each in same if each.facts.allows(implied[0], "==", implied[1])]
    return (same, other) if sign == "==" else (other, same)


def _assume(state: State, difference: Number, sign: str) -> bool:
    """A call need not give the same answer twice, but a path that relies on that is doubtful."""
    if not state.facts.assume(difference, HOLDS[sign]):
        return False
    if ties.contradicts_type(difference, state.facts):
        return False
    echoed = difference
    for symbol in symbols_in(difference):
        if echo := ties.echo_of(symbol):
            echoed = replaced(echoed, symbol, echo)
    is_repeatable = echoed is not difference and not isinstance(echoed, int)
    if is_repeatable and not state.facts.assume(echoed, HOLDS[sign]):
        state.doubt()
    return True
