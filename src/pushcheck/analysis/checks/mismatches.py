"""Whether a count that may differ from the pushes really can, by what the code in sight allows."""

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.checks.provenance import type_of
from pushcheck.analysis.domain.facts import HOLDS, Facts
from pushcheck.analysis.domain.stack import Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    LENGTH,
    TOP,
    Answer,
    Input,
    Part,
    Symbol,
    comes_from_script,
    has_key,
)
from pushcheck.analysis.domain.values import Number, Sum, add, subtract, symbols_in, total
from pushcheck.analysis.spelling import spelt
from pushcheck.analysis.targets import target_of
from pushcheck.go import types


def is_real(state: State, stack: Stack, count: Number) -> bool:
    """Whether some input makes the count differ from what was pushed."""
    low, high = state.facts.bounds(subtract(count, stack.own))
    never_agrees = not low <= 0 <= high
    is_stated = all(has_key(s, TOP) or state.counts_turns(s) for s in symbols_in(count))
    return low == high or (never_agrees and is_stated) or _grows_in_sight(state, stack, count)


def can_be_positive(state: State, size: Number) -> bool:
    """Whether it is known to be so, or a loop in sight makes it so."""
    facts = state.facts
    factors = (each for each in symbols_in(size) if facts.simplified(each) is each)
    grows = any(state.counts_turns(each) or _is_free_argument(each, facts) for each in factors)
    return facts.least(size) > 0 or (grows and not state.is_blurred(size))


def is_chosen_by_script(state: State, value: Number) -> bool:
    """By the numbers that it passes."""
    symbols = symbols_in(value)
    is_chosen = bool(symbols) and all(_is_free_argument(each, state.facts) for each in symbols)
    return is_chosen and not state.is_blurred(value)


def excuse(state: State, stack: Stack, excess: Number) -> Assumed | None:
    """Something that the author plainly knows, and under which the counts agree."""
    if stack.slots and (last := stack.slots[-1]).is_open:
        wanted = add(excess, last.size)
        if isinstance(wanted, int) and wanted > 0:
            return Assumed("script-returns", str(wanted))
    excuses = (_whole_multiple(state, excess, each) for each in symbols_in(excess))
    return next(filter(None, excuses), None)


def premise(state: State, stack: Stack, count: Number) -> Assumed | None:
    """What it rests on that a count agrees with the pushes."""
    if stack.unseen:
        return Assumed("leaves-stack-alone", stack.unseen[0].callee_name)
    if any(slots.is_open and slots.is_vague for slots in stack.slots):
        return Assumed("script-returns", "as many values as are taken")
    last = stack.slots[-1] if stack.slots else None
    if last and last.is_open and isinstance(count, int) and state.facts.least(last.size) < count:
        return Assumed("script-returns", str(count))
    untyped = next(filter(_is_length_of_unknown, symbols_in(count)), None)
    return Assumed("steady-length", spelt(untyped, state)) if untyped else None


def _is_length_of_unknown(symbol: Symbol) -> bool:
    """It may be of a string, which has fewer runes, or of a map or a channel that is drained."""
    if not (isinstance(symbol, Part) and symbol.key == LENGTH):
        return False
    whole, root = symbol.whole, symbol.root
    is_unseen = isinstance(root, Answer) and target_of(root.call).kind != "model"
    is_input = isinstance(root, Input) and not comes_from_script(whole)
    return (is_unseen or is_input) and not types.kind_of(type_of(whole))


def _grows_in_sight(state: State, stack: Stack, count: Number) -> bool:
    """Whether the mismatch grows with loops or with arguments, as the code really allows."""
    facts, excess = state.facts, subtract(count, stack.own)
    factors = [each for each in symbols_in(excess) if facts.simplified(each) is each]
    if not all(state.counts_turns(each) or _is_free_argument(each, facts) for each in factors):
        return False
    if state.is_blurred(excess) or stack.is_scrambled:
        return False
    low, high = facts.bounds(excess)
    if low >= 0 or high <= 0:
        return True
    if not isinstance(count, int):
        return isinstance(stack.own, int) and is_chosen_by_script(state, count)
    # Whoever returns 3 for the elements of a list may know that it has three.
    in_loops = {slots.act for slots in stack.slots if not isinstance(slots.size, int)}
    for_loops = add(excess, total(slots.size for slots in stack.slots if slots.act in in_loops))
    is_from_outside = any(isinstance(each.root, Answer) for each in factors)
    return not (isinstance(for_loops, int) and for_loops > 1 and is_from_outside)


def _is_free_argument(symbol: Symbol, facts: Facts) -> bool:
    """A number that the script passed. One that is compared with the top is an index."""
    is_number = isinstance(symbol, Part) and (symbol.is_a("whole") or _is_conversion(symbol))
    related = (each for form in facts if symbol in dict(form) for each, _ in form)
    return is_number and comes_from_script(symbol) and not any(has_key(s, TOP) for s in related)


def _is_conversion(part: Part) -> bool:
    return isinstance(part.key, str) and part.key.startswith(".as ")


def _whole_multiple(state: State, excess: Number, quotient: Symbol) -> Assumed | None:
    """For counts that agree if a division leaves nothing over."""
    match quotient.key if isinstance(quotient, Part) else None:
        case ("/", Symbol() | Sum() as whole, int(divisor)):
            exact = Facts(state.facts)
            exact.assume(add(whole, quotient, -divisor), HOLDS["=="])
            exact.assume_that(quotient, ">", 0)
            low, high = exact.bounds(add(0, excess, divisor))
            if -divisor < low <= high < divisor:
                claim = f"{spelt(whole, state)} is a positive multiple of {divisor}"
                return Assumed("whole-multiple", claim)
    return None
