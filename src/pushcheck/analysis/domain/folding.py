"""Folds paths that differ only in how many values they pushed, and in counters that go with that.

Sixty branches that each push would otherwise leave sixty-one paths, each with its own stack.
"""

from math import gcd

from pushcheck.analysis.domain.joins import Joining, absorb, shape
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Symbol, Turns
from pushcheck.analysis.domain.values import Number, add, subtract
from pushcheck.go.scope import Variable

_MOST_DEPTHS = 2


def folded(states: list[State], joining: Joining) -> list[State]:
    """One state for all of these, or else the same states."""
    for key in states[0].stacks:
        base = min(states, key=lambda state: len(state.stack(key).slots))
        gains = [_gain(base, state, key, joining) for state in states]
        if all(gain is not None for gain in gains) and any(gains):
            return _fold(base, states, key, [gain or 0 for gain in gains], joining)
    return states


def forget_depths(states: list[State]) -> None:
    """Of stacks that code out of sight has had, where paths have popped different amounts after it.

    How much lies under the slots in sight is then a guess in any case.
    """
    exposed: dict[Symbol, list[State]] = {}
    for state in states:
        for key in (key for key, stack in state.stacks.items() if stack.unseen):
            exposed.setdefault(key, []).append(state)
    keys = [k for k in exposed if len({s.stacks[k].given for s in exposed[k]}) > _MOST_DEPTHS]
    for key in keys:
        depth = Symbol(lowest=0, is_blurred=True)
        for state in exposed[key]:
            stack = state.stacks[key]
            state.stacks[key] = stack._replace(given=depth).with_slots(stack.slots)


def _gain(base: State, state: State, key: Symbol, joining: Joining) -> int | None:
    """How many plain pushes one state has over another that is otherwise of its shape."""
    stack, shared = state.stack(key), len(base.stack(key).slots)
    added = stack.slots[shared:]
    if any(slots.origin != "push" or slots.reader or slots.size != 1 for slots in added):
        return None
    trimmed = state.copy()
    trimmed.stacks[key] = stack.with_slots(stack.slots[:shared])
    return len(added) if shape(trimmed, joining) == shape(base, joining) else None


def _fold(
    base: State, states: list[State], key: Symbol, gains: list[int], joining: Joining
) -> list[State]:
    unit, stack = gcd(*gains), base.stack(key)
    tallest = states[gains.index(max(gains))]
    times = Turns()
    counters = {
        variable: add(value, times, step)
        for variable, value in base.variables.items()
        if isinstance(value, Number)
        and (step := _step(variable, base, states, [gain // unit for gain in gains]))
    }
    astray = (v for v in base.variables if v in joining.counters and v not in counters)
    if len(states) <= 8 * joining.width and any(_differs(variable, states) for variable in astray):
        return states  # which path it misses is what a finding has to show
    sample = tallest.stack(key).slots[-1]._replace(size=add(0, times, unit), value=None)
    for state in states:
        state.stacks[key] = stack
        state.variables |= counters
    for state in states:
        if state is not base:
            absorb(base, state, is_exact=False)
    base.stacks[key] = base.stack(key).pushed(sample)
    base.facts.assume(times, tuple(sorted({(gain // unit,) * 2 for gain in gains})))
    return [base]


def _differs(variable: Variable, states: list[State]) -> bool:
    return len({state.variables.get(variable) for state in states}) > 1


def _step(variable: Variable, base: State, states: list[State], multiples: list[int]) -> int:
    """What a variable gains with each unit of pushes, or 0 if it does not keep step."""
    start, values = base.variables[variable], [state.variables.get(variable) for state in states]
    steps = set()
    for value, multiple in zip(values, multiples, strict=True):
        if not (isinstance(value, Number) and isinstance(start, Number)):
            return 0
        change = subtract(value, start)
        if not isinstance(change, int) or (change % multiple if multiple else change):
            return 0
        steps.update([change // multiple] if multiple else [])
    return steps.pop() if len(steps) == 1 else 0
