"""Summarises a loop instead of unrolling it.

The body is run from a state that stands for every turn, until it shows no new stride. The loop is
left from the states that this last round ends in.
"""

from itertools import chain

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.facts import Facts, complement
from pushcheck.analysis.domain.joins import forget_echoes, without_doubt
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.strides import Strides
from pushcheck.analysis.domain.symbols import ELEMENT, LENGTH, SEARCHED, Made, Part, Symbol
from pushcheck.analysis.domain.trail import NO_MATCH, NO_TURN, Trail
from pushcheck.analysis.domain.values import Closure, Sum, Value
from pushcheck.analysis.errors import UndecidedError
from pushcheck.analysis.interpreter import boxes, kinship, tables
from pushcheck.analysis.interpreter.events import Taken, Turned
from pushcheck.analysis.interpreter.run import Frame, Run
from pushcheck.analysis.targets import target_of
from pushcheck.go.ir import NIL, Comparison, Loop, Operation
from pushcheck.go.scope import Variable
lazy from pushcheck.analysis.interpreter import choices, map_loops

type Idle = dict[int, Strides]  # of the loops that moved nothing when they last ran

_MOST_ROUNDS = 8
_MOST_RESTARTS = 2
_STEPS_PER_RESTART = 100  # nested loops multiply restarts, and the steps in them are slow
_MOST_SPLITS = 2


def run_loop(run: Run, loop: Loop, entry: State, idle: Idle) -> list[State]:
    """The states in which the condition ends the loop. Jumps out of it are left in the frame."""
    was_sure = run.learns and not entry.trail.is_doubtful
    listed = entry.variables.get(loop.collection) if loop.collection else None
    ways_out = _ways_out(run.frame) if _was_searched(listed, entry) else None
    summed_up = _Loop(run, loop, idle)
    if (count := _listed_values(listed)) is not None:
        left = _unrolled(run, loop, entry, count)
    else:
        left = summed_up.from_(entry, _MOST_RESTARTS, _MOST_SPLITS * run.learns)
    left = without_doubt(left, run.joining) if was_sure else left
    for state in left if summed_up.may_always_stop else ():
        state.doubt()
    if ways_out is not None and _ways_out(run.frame) > ways_out:
        for state in left:
            state.doubt(unless=Assumed("finds-element"))
    return left


def _was_searched(listed: Value | None, entry: State) -> bool:
    return isinstance(listed, Symbol) and listed.cell(SEARCHED) in entry.blurred


def _ways_out(frame: Frame) -> int:
    """The paths that have returned so far, or that are on their way to a label."""
    return len(frame.exits) + sum(map(len, frame.jumps.values()))


def _listed_values(listed: Value | None) -> int | None:
    """How many values it has, if they are listed in sight and what each one is may matter."""
    if not (isinstance(listed, Made) and (ELEMENT, 0) in listed.fields and LENGTH in listed.fields):
        return None
    items = [value for key, value in listed.fields.items() if key != LENGTH]
    matters = any(
        each is NIL or isinstance(each, Closure) or boxes.lua_type_of(each) for each in items
    )
    return len(items) if matters and listed.fields[LENGTH] == len(items) else None


def _unrolled(run: Run, loop: Loop, entry: State, count: int) -> list[State]:
    states = [entry]
    for _ in range(count):
        states = run.join(run.block(loop.body, states), run.frame.start)
    return states


class _Loop:
    def __init__(self, run: Run, loop: Loop, idle: Idle) -> None:
        self._run = run
        self._loop = loop
        self._idle = idle
        self.may_always_stop = False  # before its end, at an element of a constant list

    def from_(self, entry: State, restarts: int, splits: int) -> list[State]:
        run, loop, frame = self._run, self._loop, self._run.frame
        is_bounded = loop.is_counted and not loop.is_endless
        strides = Strides(
            entry, run.counters, _tested_constants(loop, entry), is_bounded=is_bounded
        )
        if earlier := self._idle.get(id(loop)):
            strides.inherit(earlier)
        outer_jumps, exits, events = frame.jumps, len(frame.exits), len(run.events)
        head, ends = self._rounds(strides)
        inner_jumps, frame.jumps = frame.jumps, outer_jumps
        if earlier and not strides.is_idle:  # it has inherited a stride that it may never take
            del frame.exits[exits:], run.events[events:], self._idle[id(loop)]
            return self.from_(entry, restarts, splits)
        if not strides.is_idle and (starts := map_loops.untied(run, loop, entry, head, ends)):
            del frame.exits[exits:], run.events[events:]
            return [state for start in starts for state in self.from_(start, restarts, splits)]
        if splits and (halves := _split(entry, strides)):
            del frame.exits[exits:], run.events[events:]
            return [state for half in halves for state in self.from_(half, restarts, splits - 1)]
        if strides.is_idle:
            self._idle[id(loop)] = strides
        before = entry.trail
        _, left = run.test(loop.condition, entry)
        if any(state.trail.is_guess and state.trail is not before for state in left):
            # It may never run, so its arms are not taken to run, as others that were written are.
            for state in chain(ends, *inner_jumps.values()):
                state.trail = state.trail.with_only(before.ways)
        no_turn = self._note_choices(strides, head, ends, list(chain(*inner_jumps.values())))
        for label, states in inner_jumps.items():
            outer_jumps.setdefault(label, []).extend(map(strides.settled, states))
        self._read_again(head, ends)
        for state in left if strides.moves else ():
            state.trail = Trail(state.trail, loop.site, no_turn)
        for state in run.join(ends, strides.start):
            forget_echoes(state)  # a call that is made on each turn may change its answer
            kinship.forget_decisions(state, head)
            if loop.is_endless or _leaves_results(head, state) or _leaves_functions(state):
                run.events.append(Turned(state.copy(), loop.site))
            if not strides.is_reset(head, state):
                left += map(strides.settled, self._leaving(state))
            elif restarts:
                run.steps += _STEPS_PER_RESTART
                left += self.from_(state, restarts - 1, 0)
            else:  # it has been through a turn that starts like every later one
                left += self._leaving(state)
        return left

    def _rounds(self, strides: Strides) -> tuple[State, list[State]]:
        """The state before a turn, and those after it."""
        run, loop, frame = self._run, self._loop, self._run.frame
        exits, events = len(frame.exits), len(run.events)
        for round_ in range(_MOST_ROUNDS):
            del frame.exits[exits:], run.events[events:]
            frame.jumps, head = {}, strides.head()
            turning, _ = run.test(loop.condition, head.copy())
            expected = [Facts(state.facts) for state in turning]
            ends = [end for end in run.block(loop.body, turning) if not _has_faulted(head, end)]
            deferred = (each for end in ends for each in end.deferred[len(head.deferred) :])
            if not loop.is_endless and any(
                target_of(d.call).model.effect == "pop" for d in deferred
            ):
                raise UndecidedError("it defers a Pop in a loop")
            if not strides.learn(head, list(filter(self._may_go_on, ends)), expected):
                return head, ends
            if not round_:  # the first turn was run exactly, so what it showed stands
                events = len(run.events)
        raise UndecidedError("what one of its loops does to the stack follows no pattern")

    def _note_choices(
        self, strides: Strides, head: State, ends: list[State], stops: list[State]
    ) -> str:
        """Blurs how often each way is taken, unless that is free. Names the path with no turn."""
        run, turns = self._run, strides.turns
        if not (run.learns and turns and (strides.chooses or stops)):
            return NO_TURN
        is_fixed = choices.has_fixed_turns(self._loop, head, ends, turns)
        key = choices.sought_key(head, ends) if strides.chooses else None
        is_filter = strides.chooses and is_fixed and choices.are_foreseen(head, ends)
        is_search = is_fixed and choices.stops_at_element(head, stops)
        self.may_always_stop |= is_search
        for state in chain(ends if key or is_filter else (), stops if is_search else ()):
            state.blurred = state.blurred.union(turns)
        return NO_MATCH if key and choices.may_be_missing(run, key, self._loop.site) else NO_TURN

    def _read_again(self, head: State, ends: list[State]) -> None:
        """If no turn moves a stack, the next one reads the results that this one has read."""
        for key, stack in head.stacks.items():
            if not stack.last_call or any(end.stack(key).top != stack.top for end in ends):
                continue
            self._run.events += [
                Taken(slots.reader, "read", slots)
                for end in ends
                for slots, unread in zip(end.stack(key).slots, stack.slots, strict=False)
                if slots.call and slots.call is unread.call
                if slots.reader and slots.reader != unread.reader
                if self._run.test(self._loop.condition, end.copy())[0]
            ]

    def _may_go_on(self, end: State) -> bool:
        """Not after a turn that sets the flag which the condition tests."""
        test = self._loop.condition
        is_flag = (
            isinstance(test, Variable)
            or (isinstance(test, Operation) and test.operator in ("!", "&&"))
            or (isinstance(test, Comparison) and test.sign == "==")
        )
        return not is_flag or bool(self._run.test(test, end.copy())[0])

    def _leaving(self, state: State) -> list[State]:
        condition = self._loop.condition
        _, left = self._run.test(condition, state.copy())
        if not left and condition != 1:  # code that is not followed must change what it tests
            for form in [f for f in state.facts if len(f) == 1 and isinstance(f[0][0], Part)]:
                del state.facts[form]
            _, left = self._run.test(condition, state)
        return left


def _tested_constants(loop: Loop, entry: State) -> list[Variable]:
    """The variables of a condition that starts out as a comparison of two constants."""
    test = loop.condition
    operands = (test.left, test.right) if isinstance(test, Comparison) else ()
    values = (entry.variables.get(x) if isinstance(x, Variable) else x for x in operands)
    is_constant = all(type(each) is int for each in values)
    return [each for each in operands if is_constant and isinstance(each, Variable)]


def _split(entry: State, strides: Strides) -> list[State]:
    """By a test that the loop does not change, so that every turn goes the same way."""
    if not strides.invariant:
        return []
    form, ranges = strides.invariant
    halves = [(entry.copy(), ranges), (entry.copy(), complement(ranges))]
    kept = [
        state for state, allowed in halves if allowed and state.facts.assume(Sum(form, 0), allowed)
    ]
    for way, state in enumerate(kept if entry.is_blurred(Sum(form, 0)) else ()):
        state.doubt(way=(strides, bool(way)))
    return kept if len(kept) == 2 else []


def _leaves_results(head: State, end: State) -> bool:
    """Whether results of earlier turns are still there, or what they pushed before their calls."""
    return any(
        slots.is_looped and (slots.call or stack.last_call is not head.stack(key).last_call)
        for key, stack in end.stacks.items()
        if stack.last_call and stack.top != head.stack(key).top
        for slots in stack.slots
    )


def _leaves_functions(end: State) -> bool:
    """Whether this turn, like earlier ones, has pushed what may be a function and not called it."""
    return any(
        not last.reader
        and (last.lua_type == "function" or tables.is_looked_up(last.value))
        and any(slots.is_looped and slots.act == last.act for slots in stack.slots)
        for stack in end.stacks.values()
        for last in stack.slots[-1:]
    )


def _has_faulted(head: State, end: State) -> bool:
    return any(s.is_faulted and not head.stack(key).is_faulted for key, s in end.stacks.items())
