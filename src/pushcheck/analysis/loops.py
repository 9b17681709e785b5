"""Summarises a loop instead of unrolling it.

Each way through the body has a stride: what it adds to each counter and each stack. Before any
turn, the state is the first one plus each stride taken some number of times. The body is run from
that state until it shows no new stride, and the loop is left from the states that it ends in.
"""

from typing import TYPE_CHECKING, Any

from pushcheck.analysis.facts import Facts
from pushcheck.analysis.faults import UndecidedError
from pushcheck.analysis.stack import Slots, Stack
from pushcheck.analysis.state import State, Trail
from pushcheck.analysis.values import (
    TOP,
    Number,
    Sum,
    Symbol,
    Value,
    add,
    blurred,
    clock,
    replaced,
    split,
    subtract,
    symbols_in,
)
from pushcheck.go.ir import Loop, Operation
from pushcheck.go.scope import Variable

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine

Place = Variable | Symbol  # a symbol is a cell of the heap
Stride = tuple[tuple[Place | tuple[Symbol], int], ...]  # a 1-tuple is the stack of a state

_MOST_ROUNDS = 8
_MOST_RESTARTS = 2


def run(
    machine: "Machine", loop: Loop, entry: State, restarts: int = _MOST_RESTARTS
) -> list[State]:
    """The states in which the condition ends the loop. Jumps out of it are left in the frame."""
    frame, summary = machine.frame, Summary(entry, loop, machine.idle_loops.get(id(loop)))
    outer_jumps = frame.jumps
    logs: list[list[Any]] = [frame.exits, frame.panics, machine.faults]
    lengths = [len(log) for log in logs]
    for round_ in range(_MOST_ROUNDS):
        for log, length in zip(logs, lengths, strict=True):
            del log[length:]
        frame.jumps = {}
        head = summary.head()
        turning, _ = machine.values.test(loop.condition, head.copy())
        expected = [Facts(state.facts) for state in turning]
        ends = [end for end in machine.block(loop.body, turning) if not _has_faulted(head, end)]
        if not loop.is_endless and any(
            each.call.name == "Pop" for end in ends for each in end.deferred[len(head.deferred) :]
        ):
            raise UndecidedError("it defers a Pop in a loop")
        again = [end for end in ends if _may_go_on(machine, loop, end)]
        if not summary.learn(head, again, expected):
            break
        if not round_:  # the first turn was run exactly, so its faults stand
            lengths[-1] = len(machine.faults)
    else:
        raise UndecidedError("what one of its loops does to the stack follows no pattern")
    if summary.is_idle:
        machine.idle_loops[id(loop)] = summary
    for label, states in frame.jumps.items():
        outer_jumps.setdefault(label, []).extend(summary.settled(state) for state in states)
    frame.jumps = outer_jumps

    _, left = machine.values.test(loop.condition, entry)
    for state in left if summary.moves else ():
        state.trail = Trail(state.trail, loop.site, "when this loop does not run")
    for state in machine.join(ends, summary.start):
        _forget_answers(state)
        if loop.is_endless:
            machine.endless.append((state.copy(), loop.site))
        if not summary.is_reset(head, state):
            left += map(summary.settled, _leaving(machine, loop, state))
        elif restarts:
            left += run(machine, loop, state, restarts - 1)
        else:  # it has been through a turn that starts like every later one
            left += _leaving(machine, loop, state)
    return left


def _may_go_on(machine: "Machine", loop: Loop, end: State) -> bool:
    """Not after a turn that sets the flag which the condition tests."""
    test = loop.condition
    is_flag = isinstance(test, Variable) or (
        isinstance(test, Operation) and test.operator in ("!", "&&", "==")
    )
    return not is_flag or bool(machine.values.test(test, end.copy())[0])


def _has_faulted(head: State, end: State) -> bool:
    return any(s.is_faulted and not head.stack(key).is_faulted for key, s in end.stacks.items())


def _forget_answers(state: State) -> None:
    """A call that is made on each turn is expected to change its answer."""
    for form in [form for form in state.facts if form[0][0].is_echo]:
        del state.facts[form]


def _leaving(machine: "Machine", loop: Loop, state: State) -> list[State]:
    _, left = machine.values.test(loop.condition, state.copy())
    if not left and loop.condition != 1:  # code that is not followed must change what it tests
        for form in [form for form in state.facts if len(form) == 1 and form[0][0].whole]:
            del state.facts[form]
        _, left = machine.values.test(loop.condition, state)
    return left


class Summary:
    def __init__(self, entry: State, loop: Loop, earlier: "Summary | None") -> None:
        self.start = clock()
        self._entry = entry
        self._strides: dict[Stride, dict[Symbol, Slots]] = {}  # with a sample of what each pushes
        self._varying: dict[Place, None] = {}
        self._unseen: dict[Symbol, Stack] = {}
        self._is_irregular = False  # the way through the body depends on the turn
        self._turns: list[Symbol] = []
        is_counted = loop.site.node.type in ("range_clause", "for_clause", "call_expression")
        self._is_bounded = is_counted and not loop.is_endless
        if earlier:  # otherwise each level of nesting would double the rounds
            self._strides = {
                s: {} for s in earlier._strides if all(p in entry.variables for p, _ in s)
            }
            self._varying = {
                p: None for p in earlier._varying if p in entry.variables or isinstance(p, Symbol)
            }
            self._is_irregular = earlier._is_irregular

    @property
    def is_idle(self) -> bool:
        """Whether it moves no stack, and counts nothing but its turns."""
        return sum(map(len, self._strides)) < 2 and not any(
            isinstance(p, tuple) for s in self._strides for p, _ in s
        )

    @property
    def moves(self) -> bool:
        return bool(self._strides or self._varying)

    def head(self) -> State:
        """The state before any turn, as far as it is known."""
        head = self._entry.copy()
        for place in self._varying:
            _set(head, place, blurred(place.name))
        for key, stack in self._unseen.items():
            head.stacks[key] = head.stack(key).with_unseen(*stack.unseen, exposes=stack.is_exposed)
        self._turns = []
        for stride, samples in self._strides.items():
            turns = Symbol("n", lowest=0)
            turns.counts_turns, turns.is_blurred = True, self._is_irregular
            self._turns.append(turns)
            for mover, step in stride:
                change = add(0, turns, step)
                if isinstance(mover, tuple):
                    key = mover[0]
                    sample = samples.get(key)
                    sample = sample and sample._replace(is_unbounded=not self._is_bounded)
                    head.stacks[key] = _grown(head.stack(key), change, step, sample)
                elif isinstance(value := _get(head, mover), Number):
                    _set(head, mover, add(value, change))
        return head

    def learn(self, head: State, ends: list[State], expected: list[Facts]) -> bool:
        """Whether these turns did something that `head` does not allow for."""
        before = len(self._strides), len(self._varying), len(self._unseen), self._is_irregular
        changes = [self._changes(head, end) for end in ends]
        if len(self._varying) > before[1]:
            self._strides.clear()
        for end, change in zip(ends, changes, strict=True):
            if not self.is_reset(head, end):
                self._note(head, end, {p: n for p, n in change.items() if p not in self._varying})
        if len(self._strides) > 1:
            self._is_irregular |= any(self._tests_the_past(end, expected) for end in ends)
        after = len(self._strides), len(self._varying), len(self._unseen), self._is_irregular
        return after != before

    def _changes(self, head: State, end: State) -> dict[Place | tuple[Symbol], Number]:
        changes: dict[Place | tuple[Symbol], Number] = {}
        for place in [
            p for p in _places(head, end) if isinstance(p, Variable) or p.born < self.start
        ]:
            old, new = _get(head, place), _get(end, place)
            if old is new or old == new or place in self._varying:
                continue
            counts = not isinstance(place, Variable) or place.counts
            if counts and isinstance(old, Number) and isinstance(new, Number):
                changes[place] = subtract(new, old)
                if self._is_steady(changes[place]):
                    continue
            self._varying[place] = None
        for key, stack in end.stacks.items():
            if key.born < self.start:
                changes[key,] = end.facts.simplified(subtract(stack.top, head.stack(key).top))
                if stack.unseen and (stack.is_exposed or not head.stack(key).unseen):
                    self._unseen[key] = stack
        return changes

    def _is_steady(self, change: Number) -> bool:
        """Whether it is made of amounts that do not depend on the turns before."""
        return all(
            symbol.lowest >= 0 and symbol not in self._turns and symbol.key != TOP
            for symbol in symbols_in(change)
        )

    def is_reset(self, head: State, end: State) -> bool:
        """Whether a turn set a stack's height outright, so that the loop starts anew after it."""
        return any(
            not self._is_steady(end.facts.simplified(subtract(stack.top, head.stack(key).top)))
            for key, stack in end.stacks.items()
            if key.born < self.start
        )

    def _note(self, head: State, end: State, changes: dict[Place | tuple[Symbol], Number]) -> None:
        """An amount such as the turns of an inner loop gives a stride of its own."""
        amounts: dict[Symbol | None, list[tuple[Place | tuple[Symbol], int]]] = {}
        for place, change in changes.items():
            terms, constant = split(change)
            for symbol, factor in (*terms, (None, constant)):
                if factor:
                    amounts.setdefault(symbol, []).append((place, factor))
                    is_outer = symbol and (symbol.born < self.start or end.is_blurred(symbol))
                    self._is_irregular |= bool(is_outer)
        samples = {}
        for key, stack in end.stacks.items():
            if added := stack.slots[len(head.stack(key).slots) :] or stack.slots[-1:]:
                samples[key] = next((slots for slots in added if not slots.reader), added[0])
        for steps in amounts.values():
            if not any(set(steps) == set(stride) for stride in self._strides):
                self._strides[tuple(steps)] = samples

    def _tests_the_past(self, end: State, expected: list[Facts]) -> bool:
        """Whether a turn chose its way by the turns before, or by what all turns share."""
        return any(
            (symbol.born < self.start and not symbol.is_echo) or symbol in self._turns
            for form, ranges in end.facts.items()
            if not any(facts.get(form) == ranges for facts in expected)
            and not any(symbol.key == TOP for symbol, _ in form)
            for symbol, _ in form
        ) or (end.trail.is_doubtful and not self._entry.trail.is_doubtful)

    def settled(self, state: State) -> State:
        """The state with a number of turns replaced by what the loop's end shows it to be."""
        for form, ranges in list(state.facts.items()):
            solvable = [(s, factor) for s, factor in form if s in self._turns and abs(factor) == 1]
            if solvable and ranges[0][0] == ranges[-1][1]:
                turns, factor = solvable[0]
                rest = add(Sum(form, -int(ranges[0][0])), turns, -factor)
                _replace(state, turns, add(0, rest, -factor))
                break
        return state


def _replace(state: State, turns: Symbol, solution: Number) -> None:
    for symbol in symbols_in(solution):
        symbol.counts_turns = True
    for place in _places(state, state):
        if isinstance(value := _get(state, place), (Symbol, Sum)):
            _set(state, place, replaced(value, turns, solution))
    for key, stack in state.stacks.items():
        sized = [each._replace(size=replaced(each.size, turns, solution)) for each in stack.slots]
        resized = stack._replace(given=replaced(stack.given, turns, solution))
        state.stacks[key] = resized.with_slots([each for each in sized if each.size != 0])
    related = {form: ranges for form, ranges in state.facts.items() if turns in dict(form)}
    for form in related:
        del state.facts[form]
    state.facts.assume_that(solution, ">=", 0)
    for form, ranges in related.items():
        state.facts.assume(replaced(Sum(form, 0), turns, solution), ranges)


def _grown(stack: Stack, change: Number, step: int, sample: Slots | None) -> Stack:
    if step > 0 and sample:
        return stack.pushed(sample._replace(size=change, value=None, is_looped=True))
    if not stack.slots:
        return stack._replace(given=add(stack.given, change), top=add(stack.top, change))
    drained = stack.slots[0]._replace(size=add(stack.own, change), value=None, is_vague=True)
    return stack.with_slots([drained])


def _places(start: State, end: State) -> list[Place]:
    """The variables that outlive a turn, and the cells that have been set by its end."""
    return [*start.variables, *end.heap]


def _get(state: State, place: Place) -> Value:
    if isinstance(place, Variable):
        return state.variables.get(place, 0)
    return state.heap.get(place, place)


def _set(state: State, place: Place, value: Value) -> None:
    if isinstance(place, Variable):
        state.variables[place] = value
    else:
        state.heap[place] = value
