"""Finds what a Go caller leaves on a stack that outlives it."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import targets
from pushcheck.analysis.context import Context
from pushcheck.analysis.machine import Exit, Machine
from pushcheck.analysis.stack import Act, Slots, Stack, is_new
from pushcheck.analysis.state import PLAIN, State
from pushcheck.analysis.trial import Trial, attempt, trial
from pushcheck.analysis.values import Symbol
from pushcheck.go.scope import Function

_A_FEW = 1000  # slots, well within the default registry


class Leftover(NamedTuple):
    exit: Exit
    key: Symbol
    stack: Stack
    slots: Slots
    piles_up: bool
    is_handled: bool  # the function takes results itself, so it does not leave these for a caller


def leftovers(context: Context, function: Function) -> list[Leftover]:
    """What no path removes is left whichever paths are real. The rest takes a careful run."""
    coarse = context.once(trial, function, False)
    if coarse.failure:
        plain = PLAIN._replace(names=coarse.machine.precision.names)
        coarse = context.once(attempt, function, False, plain) or coarse
    found = list(_in_run(context, coarse))
    sure = [left for left in found if _is_never_removed(left, coarse)]
    if len(sure) == len(found):
        return sure
    careful = context.once(trial, function, False, True)
    if careful.failure:
        return sure
    return [
        left
        for left in _in_run(context, careful)
        if left.piles_up or not _is_pooled(left.key, left.slots.act, coarse.machine)
        if not _is_doubtful(left) or left.slots.act not in careful.machine.removed
    ]


def _is_doubtful(left: Leftover) -> bool:
    """A path that only a stack which was not empty can take is that of a sanity check."""
    state = left.exit.state
    return state.trail.is_doubtful or state.facts.least(left.stack.given) > 0


def _is_never_removed(left: Leftover, result: Trial) -> bool:
    if left.slots.act in result.machine.removed:
        return False
    stacks = (state.stack(left.key) for state, _ in result.exits)
    is_kept = not left.key.root.born and not any(s.is_released or s.given == 0 for s in stacks)
    return left.piles_up or is_kept


def _in_run(context: Context, result: Trial) -> Iterator[Leftover]:
    machine = result.machine
    taken = ({act for act, _ in machine.results_read} | machine.removed) - machine.consumed
    takes_results = any(not act.helper for act in taken)
    ends = [(each, True) for each in result.exits] + [
        (Exit(*each), False) for each in machine.endless
    ]
    for end, returns in ends:
        for key, stack in end.state.stacks.items():
            for slots in () if stack.is_faulted else stack.slots:
                least, most = end.state.facts.bounds(slots.size)
                if most <= 0 or not _is_of_a_call(slots, least > 0, stack, machine, takes_results):
                    continue
                act = slots.act
                if not returns and _is_collected(act, key, result):
                    continue
                # A loop that reads nothing is most often one that sets up a few libraries.
                is_at_work = slots.is_unbounded or slots.reader or not is_new(key)
                piles_up = slots.is_looped and most > _A_FEW and bool(is_at_work)
                lives_on = returns and _lives_on(context, key, end.state)
                if piles_up or (lives_on and not _is_pooled(key, act, machine)):
                    is_handled = (
                        act in taken or act in machine.removed or (takes_results and not act.helper)
                    )
                    yield Leftover(end, key, stack, slots, piles_up, is_handled)


def _is_collected(act: Act, key: Symbol, result: Trial) -> bool:
    """Whether a loop gathers these for the code after it, which takes them all."""
    left = (slots.act for state, _ in result.exits for slots in state.stack(key).slots)
    return bool(result.exits) and not result.machine.resets and act not in left


def _is_of_a_call(
    slots: Slots, exists: bool, stack: Stack, machine: Machine, takes_results: bool
) -> bool:
    """Whether these are results that exist, or were pushed for a call."""
    if slots.is_vague and not exists:
        return False
    if slots.origin == "result":
        return exists or bool(slots.reader) or (slots.is_looped and not slots.is_open)
    if slots.origin == "filler" or slots.act in machine.consumed:
        return slots.origin == "push"
    # A marker under the function, unless a loop may have drained it.
    call, start = stack.last_call, slots.act.via.site.node.start_byte
    is_under_call = call is not None and start <= call.act.via.site.node.start_byte
    return is_under_call and takes_results and not any(s.is_vague or s.is_open for s in stack.slots)


def _lives_on(context: Context, key: Symbol, state: State) -> bool:
    """Not if it is closed, new, or emptied before each use, or if that is out of sight."""
    stack = state.stack(key)
    if stack.is_released or is_new(key) or isinstance(stack.given, int) or key.is_blurred:
        return False
    if key in state.heap:  # another state has taken its place
        return False
    # A state that went through a pool may have been reset under another name.
    others = (s for other, s in state.stacks.items() if other is not key and not is_new(other))
    if key.root.born and any(other.given == 0 or other.is_released for other in others):
        return False
    source = key.root.made_by
    return source is None or context.once(targets.resolve, source).kind == "harmless"


def _is_pooled(key: Symbol, act: Act, machine: Machine) -> bool:
    """Whether a helper empties the state on acquisition or release, if only on its usual path."""
    starts = (reset.via.site.node for reset in machine.resets if reset.helper and key.root.born)
    return any(
        node.start_byte < act.via.site.node.start_byte  # as a deferred release is, too
        for node in starts
    )
