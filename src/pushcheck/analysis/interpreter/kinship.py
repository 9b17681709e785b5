"""Tests that look at one value in two forms, as `HasPrefix(s, "-")` and `s[0] == '-'` do.

After a branch that pushes on some of its ways only, a second branch may be there to make up for
it. If the two tests are akin, the paths on which they disagree may be impossible.
"""

from collections.abc import Callable
from functools import lru_cache

from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ARGUMENT,
    CUT_FROM,
    ELEMENT,
    HELD,
    ITEM,
    LENGTH,
    OPTIONAL,
    QUESTION,
    RESULT,
    SIZE,
    TOP,
    TYPE,
    Answer,
    Echo,
    Made,
    Part,
    Symbol,
    is_field,
)
from pushcheck.analysis.domain.values import Number, is_outcome, symbols_in
from pushcheck.analysis.interpreter.memory import PRESENT
from pushcheck.analysis.interpreter.ties import are_separate_bits

# A part of any symbol, blurred once the height of a stack, a count or a flag depends on it.
_DECIDES = ".decides"
_COUNTS = frozenset(range(8))  # a larger constant is hardly a number of slots


def distinct_counts(states: list[State]) -> int:
    """In how many ways these differ in the heights of their stacks, or in a count or a flag."""
    if len(states) < 2:
        return len(states)
    flags = [v for v in states[0].variables if all(s.variables.get(v) in _COUNTS for s in states)]
    return len({(frozenset(s.heights()), *map(s.variables.get, flags)) for s in states})


def note_decision(states: list[State]) -> None:
    """For the paths that leave a statement with more distinct counts than they came with."""
    first = states[0].facts
    disputed = {
        symbol
        for state in states[1:]
        for form in first | state.facts
        if first.get(form) != state.facts.get(form)
        for symbol, _ in form
        if not isinstance(symbol.root, Echo)
    }
    for state in states:
        state.blurred = state.blurred.union([each.cell(_DECIDES) for each in disputed])


def forget_decisions(state: State, since: State) -> None:
    """What one turn of a loop has decided says nothing of the next, or of when the loop ends."""
    state.blurred = state.blurred.difference(set(_marks(state)) - since.blurred)


def _marks(state: State) -> list[Part]:
    return [each for each in state.blurred if type(each) is Part and each.key == _DECIDES]


def may_repeat_decision(tested: Number, state: State) -> bool:
    decisive = [each.whole for each in _marks(state)]
    return any(
        _are_akin(symbol, other)
        for symbol in (symbols_in(tested) if decisive else ())
        if symbol not in decisive  # the facts have how its own tests go together
        for other in decisive
    )


@lru_cache(maxsize=4096)
def _are_akin(first: Symbol, second: Symbol) -> bool:
    if not (_tells_of(first, second) or _tells_of(second, first)):
        return False
    return not (_is_modelled(first, second) or _is_modelled(second, first))


def _is_modelled(first: Symbol, second: Symbol) -> bool:
    """Whether the facts have how the two go together, as for an error and its kind."""
    if isinstance(first, Part) and first.whole is second:
        return first.key == LENGTH or first.is_a(QUESTION)
    return are_separate_bits(first, second)


def _tells_of(first: Symbol, second: Symbol) -> bool:
    if isinstance(first, Part) and first.key == TOP:
        return _shows_absence(second, first.whole)
    subjects, sources = _subjects(first), _sources(second)
    return not subjects.isdisjoint(sources) or any(_may_be_asked(s, subjects) for s in sources)


def _may_be_asked(field: Symbol, subjects: set[Symbol]) -> bool:
    """A method out of sight may tell of any field of its receiver, as `Port` does of `Host`."""
    return isinstance(field, Part) and is_field(field.key) and field.whole in subjects


def _shows_absence(symbol: Symbol, state: Symbol) -> bool:
    """Whether it is the type of an argument, or its value with a default."""
    return any(
        isinstance(slot := each.whole, Part) and slot.is_a(ARGUMENT) and slot.whole is state
        for each in _sources(symbol)
        if isinstance(each, Part) and (each.key == TYPE or each.is_a(OPTIONAL))
    )


@lru_cache(maxsize=1024)
def _subjects(symbol: Symbol) -> set[Symbol]:
    """The values that it tells something about, in a way that is not modelled."""
    return _reached(_operands(symbol), _operands)


@lru_cache(maxsize=1024)
def _sources(symbol: Symbol) -> set[Symbol]:
    """Itself, and all that it was worked out from or taken out of. A field stands by itself."""
    return _reached([symbol], _origins)


def _reached(start: list[Symbol], step: Callable[[Symbol], list[Symbol]]) -> set[Symbol]:
    found, fresh = set[Symbol](), set(start)
    while fresh:
        found |= fresh
        fresh = {each for symbol in fresh for each in step(symbol)} - found
    return found


def _origins(symbol: Symbol) -> list[Symbol]:
    if isinstance(symbol, Part) and (symbol.key in (TYPE, HELD) or symbol.is_a(ELEMENT)):
        return [symbol.whole]
    return _operands(symbol)


def _operands(symbol: Symbol) -> list[Symbol]:
    if isinstance(symbol, Answer):
        return [symbol.echo] if symbol.echo else []
    if isinstance(symbol, Made):
        return symbols_in(symbol.fields.get(CUT_FROM, 0))
    if not isinstance(symbol, Part):
        return []
    if type(symbol.whole) is Echo or symbol.is_a(ITEM) or is_outcome(symbol):
        return symbols_in(symbol.key)
    if symbol.is_a(PRESENT):
        return [symbol.whole.cell((ELEMENT, symbol.subject))]
    is_view = symbol.key in (LENGTH, SIZE) or symbol.is_a(QUESTION) or symbol.is_a(RESULT)
    is_of_item = isinstance(symbol.whole, Part) and symbol.whole.is_a(ITEM)
    return [symbol.whole] if is_view or is_of_item else []
