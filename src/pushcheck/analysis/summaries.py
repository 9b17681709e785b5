"""Runs a helper once, on unknown arguments and an unknown stack, for all of its callers."""

from pushcheck.analysis import lexical, targets
from pushcheck.analysis.api import returns_int
from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import NeedsContextError, TooCoarseError, UndecidedError
from pushcheck.analysis.instances import Summary
from pushcheck.analysis.machine import Machine
from pushcheck.analysis.state import PLAIN, QUICK, Precision, State, forget_dead_symbols
from pushcheck.analysis.values import Closure, Number, Symbol, clock, number, subtract, symbols_in
from pushcheck.go.scope import Function
from pushcheck.model import HelperEffect

_NEUTRAL = HelperEffect()
_COUNTING = HelperEffect(returns_count=True)
_Key = tuple[Function, Precision]


class Summaries:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._known: dict[_Key, Summary | Exception | None] = {}
        self._guesses: dict[_Key, HelperEffect] = {}
        self._relied_on: set[_Key] = set()

    def of(self, function: Function, precision: Precision) -> Summary | HelperEffect | None:
        """None if it must be run in its caller. Within a recursion, the guess that is on trial."""
        key = function, precision
        if key in self._guesses:
            self._relied_on.add(key)
            return self._guesses[key]
        if key not in self._known:
            self._known[key] = self._cheaply(function, precision) or self._by_induction(key)
        known = self._known[key]
        if isinstance(known, Exception):
            raise known.with_traceback(None)
        return known

    def _cheaply(self, function: Function, precision: Precision) -> Summary | None:
        """Most helpers that take the state convert a value, and the narrow pass shows that."""
        if precision != PLAIN or not self._context.once(_only_converts, function):
            return None
        try:
            summary = self.of(function, QUICK)
        except (TooCoarseError, UndecidedError):
            return None
        return summary if isinstance(summary, Summary) and _fits(summary, _NEUTRAL) else None

    def _by_induction(self, key: _Key) -> Summary | Exception | None:
        """Takes a recursive call to have some effect, and checks that the whole then has it too."""
        guesses = [_NEUTRAL, HelperEffect(pushes=1), HelperEffect(pushes=2)]
        for guess in [_COUNTING] * returns_int(key[0]) + guesses:
            known = len(self._known)
            self._guesses[key] = guess
            self._relied_on.discard(key)
            try:
                summary = self._run(*key)
            except (TooCoarseError, UndecidedError) as error:
                return error
            finally:
                del self._guesses[key]
            if key not in self._relied_on or (summary and _bears_out(summary, guess)):
                return summary
            while len(self._known) > known:  # these rest on a wrong guess
                self._known.popitem()
        return None

    def _run(self, function: Function, precision: Precision) -> Summary | None:
        machine, start = Machine(self._context, precision, summarises=True), clock()
        try:
            exits = machine.start(function)
        except NeedsContextError:
            return None
        for state, _ in exits:
            state.variables = {r: state.variables.get(r, 0) for r in function.results}
            _forget_the_inside(state)
            for value in state.variables.values():
                fields = (value.fields or {}).values() if isinstance(value, Symbol) else ()
                if any(isinstance(v, Closure) and v.function.is_literal for v in (value, *fields)):
                    return None  # it needs the helper's variables
        outcomes = machine.join([each.state for each in exits], start)
        left = {slots.act for state in outcomes for s in state.stacks.values() for slots in s.slots}
        read = {entry for entry in machine.results_read if entry[0] in left}
        return Summary(
            function, outcomes, list(dict.fromkeys(machine.reads)), read, machine.needs_care
        )


def _only_converts(context: Context, function: Function) -> bool:
    source = function.source
    is_plain = not (
        lexical.calls_lua(source) or lexical.takes_from_top(source) or b"Close(" in source
    )
    return (
        is_plain
        and bool(context.lua.own_state(function))
        and not targets.makes_state(context, function)
    )


def _bears_out(summary: Summary, guess: HelperEffect) -> bool:
    """A count that is right until the first recursive call, and then off, is a fault to report."""
    if guess is _COUNTING and lexical.pushes(summary.function):
        ends = [state for state in summary.outcomes if isinstance(summary.results(state)[0], int)]
        is_off = all(isinstance(_excess(summary, each, guess), int) for each in summary.outcomes)
        if ends and is_off and _fits(summary._replace(outcomes=ends), guess):
            return True
    return _fits(summary, guess)


def _fits(summary: Summary, effect: HelperEffect) -> bool:
    return all(_excess(summary, state, effect) == 0 for state in summary.outcomes)


def _excess(summary: Summary, state: State, effect: HelperEffect) -> Number | None:
    """How much more one outcome pushes than the effect says. None if it does something else."""
    moved = [stack.own for stack in state.stacks.values() if stack.slots]
    if len(moved) > 1 or any(stack.given == 0 for stack in state.stacks.values()):
        return None
    expected = number(summary.results(state)[0]) if effect.returns_count else effect.pushes
    if isinstance(expected, Symbol) and expected.had_state:
        expected = 0  # code out of sight is taken to return what it pushes
    return state.facts.simplified(subtract(moved[0] if moved else 0, expected))


def _forget_the_inside(state: State) -> None:
    """Drops what no caller can see or needs, so that outcomes join and are cheap to apply."""
    results = symbols_in(tuple(state.variables.values()))
    returned = {
        *results,
        *(s for r in results for s in symbols_in(tuple((r.fields or {}).values()))),
    }
    state.heap = {
        cell: value
        for cell, value in state.heap.items()
        if cell.root in returned or not cell.born
        if not isinstance(value, Symbol) or value.type_name or not value.born or value.fields
    }
    returned.update(symbols_in(tuple(state.heap.values())))
    state.stacks = {
        key: stack for key, stack in state.stacks.items() if not key.born or key.root in returned
    }
    forget_dead_symbols(state, since=0)
    for form in [form for form in state.facts if form[0][0].is_echo]:
        del state.facts[form]
