"""Decides whether what a Go caller leaves on a stack stays there for good."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import roles, targets
from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.machine import Exit
from pushcheck.analysis.stack import Slots, Stack, is_new
from pushcheck.analysis.state import State
from pushcheck.analysis.trial import trial
from pushcheck.analysis.values import Symbol
from pushcheck.go.ir import Call
from pushcheck.go.references import Reference
from pushcheck.go.scope import Function

_MOST_LEVELS = 5
_A_FEW = 1000  # slots, well within the default registry


class Leftover(NamedTuple):
    exit: Exit
    key: Symbol
    stack: Stack
    slots: Slots
    piles_up: bool
    is_handled: bool  # it is read, or popped on another path, so it is not left for a caller
    is_careful: bool  # of the run that found it


def leaks(context: Context, function: Function) -> list[Fault]:
    """What seems to leak at first sight is looked at again with care."""
    if not any(_leaks(context, function, is_careful=False)):
        return []
    return list(_leaks(context, function, is_careful=True))


def _leaks(context: Context, function: Function, *, is_careful: bool) -> Iterator[Fault]:
    reported: set[Call] = set()
    for left in _leftovers(context, function, is_careful):
        act = left.slots.act
        cause = left.stack.last_call.act.via if left.stack.last_call else act.via
        if not reported.isdisjoint([act.via, cause]) or (left.piles_up and function.file.is_test):
            continue
        if act.helper and (not left.is_handled or _is_handled_in(context, act.helper, act.call)):
            continue  # the helper is the one to report
        if _stays(context, function, left, left.is_handled, 0):
            reported.update([act.via, cause])
            state, slots = (
                left.exit.state,
                tuple(s for s in left.stack.slots if s.act.via is act.via),
            )
            fault = Fault("result-not-popped", act.via.site, state.trail, left.stack, 0, slots, act)
            yield fault._replace(call=left.slots.call or left.stack.last_call, exit=left.exit.site)


def _leftovers(context: Context, function: Function, is_careful: bool) -> Iterator[Leftover]:
    result = context.once(trial, function, False, is_careful)
    is_coarse = is_careful and result.failure is not None
    if is_coarse:
        result = context.once(trial, function, False, False)
    machine = result.machine
    read = {act for act, _ in machine.results_read} - machine.consumed
    takes_results = any(not act.helper for act in read | (machine.removed - machine.consumed))
    ends = [(each, True) for each in result.exits] + [(each, False) for each in machine.endless]
    for end, returns in ends:
        facts = end.state.facts
        is_doubtful = is_careful and (is_coarse or end.state.trail.is_doubtful)
        for key, stack in end.state.stacks.items():
            for slots in () if stack.is_faulted else stack.slots:
                act, (least, most) = slots.act, facts.bounds(slots.size)
                if slots.origin == "push":  # only if it was pushed for a call
                    is_under_call = stack.last_call and _precedes(slots, stack) and takes_results
                    is_blurred = any(s.is_vague or s.is_open for s in stack.slots)
                    is_left = (bool(is_under_call) and not is_blurred) or act in machine.consumed
                else:
                    is_left = slots.origin == "result" and (
                        bool(slots.reader) or least > 0 or (slots.is_looped and not slots.is_open)
                    )
                if not is_left or most <= 0 or (slots.is_vague and least <= 0):
                    continue
                if is_doubtful and act in machine.removed:
                    continue
                piles_up = slots.is_looped and most > _A_FEW
                if piles_up or (
                    returns and _lives_on(context, key, stack) and not _may_be_reset(key, end.state)
                ):
                    is_handled = (
                        act in read or act in machine.removed or (takes_results and not act.helper)
                    )
                    yield Leftover(end, key, stack, slots, piles_up, is_handled, is_careful)


def _precedes(slots: Slots, stack: Stack) -> bool:
    assert stack.last_call
    return slots.act.via.site.node.start_byte <= stack.last_call.act.via.site.node.start_byte


def _lives_on(context: Context, key: Symbol, stack: Stack) -> bool:
    """Not if it is closed, new, or emptied before each use, or if that is out of sight."""
    if stack.is_released or is_new(key) or isinstance(stack.given, int) or key.is_blurred:
        return False
    source = key.root.made_by
    return source is None or context.once(targets.resolve, source).kind == "harmless"


def _is_handled_in(context: Context, helper: Function, call: Call) -> bool:
    leftovers = _leftovers(context, helper, is_careful=False)
    return any(left.slots.act.call is call and left.is_handled for left in leftovers)


def _stays(
    context: Context, function: Function, left: Leftover, is_handled: bool, level: int
) -> bool:
    """Whether some chain of callers never removes it."""
    if left.piles_up and left.slots.is_unbounded and is_handled:
        return True  # the stack overflows before any caller gets to it
    if left.key.root.born:  # no caller can reach the state
        return not _is_reset_elsewhere(function, left.key)
    uses = context.once(roles.callers, function)
    inputs = [context.symbol(variable, variable.name) for variable in function.parameters]
    calls = [use for use in uses if use.call and use.is_sure and use.user and not _is_started(use)]
    if not calls:
        if function.is_literal and not any(map(_outlives, uses)):
            return False
        if uses and left.key in inputs and not any(map(_is_started, uses)):
            return False  # whoever it is handed to brings the state, and may reset it
        is_abandoned = level > 0 and left.key.root not in inputs and not _only_forwards(function)
        is_final = any(map(_is_started, uses)) or function.is_literal
        is_lost = is_handled or left.piles_up or is_abandoned or is_final
        return is_lost and not _is_reset_elsewhere(function, left.key)
    users = dict.fromkeys(_runner(context, use.user) for use in calls if use.user)
    for user in users if level < _MOST_LEVELS else ():
        if roles.may_be_callback(context, user) and context.once(roles.entries, user):
            continue  # the VM discards it
        for above in _leftovers(context, user, left.is_careful):
            is_same = above.slots.act.call is left.slots.act.call
            if is_same and (is_handled or not above.is_handled):  # or else the caller reports it
                if _stays(context, user, above, is_handled, level + 1):
                    return True
                break
    return False


def _runner(context: Context, function: Function) -> Function:
    while function.outer and context.once(roles.is_run_in_place, function):
        function = function.outer
    return function


def _is_started(use: Reference) -> bool:
    return bool(use.call and use.call.parent and use.call.parent.type == "go_statement")


def _outlives(use: Reference) -> bool:
    """Whether a literal is run after the function around it has returned, and so on its own."""
    node = use.site.node
    while node.parent and node.parent.type not in ("statement_list", "source_file"):
        node = node.parent
    return node.type in ("go_statement", "return_statement") and not _is_mapped(use)


def _is_mapped(use: Reference) -> bool:
    """Whether it is an argument of something that may call it at once."""
    listed = use.site.node.parent
    if not (listed and listed.parent and listed.type == "argument_list"):
        return False
    return "MakeFunc" not in use.site.scope.file.text(listed.parent.named_children[0])


def _only_forwards(function: Function) -> bool:
    return function.source.count(b"\n") <= 2 and bool(function.results)


def _is_reset_elsewhere(function: Function, key: Symbol) -> bool:
    """Whether some code of the package empties the stack in a field of this name."""
    name = key.key if isinstance(key.key, str) else key.name if not key.born else ""
    if not name or not (key.whole or any(function.file.find(name))):
        return False
    reset = rb"\b%s\.(?:SetTop\(0\)|Pop\([\w.]*\.GetTop\(\)\))" % re.escape(name.encode())
    return any(
        not (file is function.file and function.start <= found.start() < function.end)
        for file in function.file.package.files
        for found in re.finditer(reset, file.source)
    )


def _may_be_reset(key: Symbol, state: State) -> bool:
    """A state that went through a pool may come back under another name."""
    others = (
        stack for other, stack in state.stacks.items() if other is not key and not is_new(other)
    )
    return bool(key.root.born) and any(stack.given == 0 or stack.is_released for stack in others)
