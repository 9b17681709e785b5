"""Gives a function that calls Lua its verdict, and the leaks that it is to blame for."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from pushcheck.analysis.checks import goroutines, results, roles
from pushcheck.analysis.checks.fates import (
    Fate,
    assumed,
    gravest,
    is_on_own_state,
    local_fate,
    named,
)
from pushcheck.analysis.checks.leftovers import Leftover, has_panicked, leftovers, lives_on, strays
from pushcheck.analysis.checks.trials import Trial, careful_trial, trial
from pushcheck.analysis.domain.stack import Stack, is_new
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.faults import Fault, Leak, Scene
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import Context
from pushcheck.go.ir import Call
from pushcheck.go.usage import Called
from pushcheck.model import CallerVerdict
lazy from pushcheck.analysis.checks import leaks

_MOST_PATHS = 3  # of a helper, that are asked who handles its results
_PUSHES_FOR_CALLERS = Fate("hands-over", "it leaves values that it pushed, for its callers")


class Judgement(NamedTuple):
    verdict: CallerVerdict
    reason: str | None = None
    faults: tuple[Fault, ...] = ()


def is_one(context: Context, result: Trial) -> bool:
    """Whether it calls Lua, or reads or pops after a helper or a goroutine that does."""
    if any(not each.call.act.helper for each in result.observed(events.Called)):
        return True
    taken = (each for each in result.observed(events.Taken) if each.slots.call)
    if any(each.act.via is not each.slots.act.via and each.how != "reset" for each in taken):
        return True
    is_cut_short = not result.own and any(map(has_panicked, result.exits))
    if is_cut_short and any(has_panicked(each.exit) for each in leftovers(result)):
        return True  # it recovers from a panic that keeps a helper from popping
    if result.observed(events.Started) and goroutines.shortages(context, result):
        return True
    return any(results.shortfalls(result))


def is_settled(result: Trial) -> bool:
    """Whether the run gives the verdict by itself, whichever of its paths are real."""
    found = leftovers(result) + strays(result)
    if found and result.own and len(result.exits) > 1:  # another path may return them
        return False
    return all(local_fate(result, left) and not left.is_ever_removed for left in found)


def judge(context: Context, result: Trial, has_fault: bool) -> Judgement:
    """`has_fault` says whether a read, a Pop or a call has been found wrong."""
    if not (result.is_careful or is_settled(result)):
        result = context.once(careful_trial, result.function, result.own is not None)
    fates, leaks = _fates_of_leftovers(context, result)
    if leaks:
        return Judgement("faulty", f"it leaves results, and {leaks[0].repeater}", tuple(leaks))
    if has_fault:
        return Judgement("faulty", "it takes slots that are not there")
    for short in goroutines.shortages(context, result):
        taker, giver = (
            "it" if each is result.function else named(each)
            for each in (short.start.starter, short.started)
        )
        if short.is_sure:
            return Judgement("faulty", f"{taker} takes more than {giver} leaves", (short.fault,))
        fates.append(Fate("undecided", f"{taker} may take more than {giver} leaves"))
    fates += _doubts(context, result)
    if not fates:
        return Judgement("balanced")
    worst = gravest(fates)
    assert worst.kind != "leak"
    return Judgement(worst.kind, worst.reason)


def _fates_of_leftovers(context: Context, result: Trial) -> tuple[list[Fate], list[Leak]]:
    """There is at most one leak for each Lua call."""
    fates, leaks = [], []
    blamed, seen = set[Call](), set[Hashable]()
    pushed = strays(result)
    for left in sorted(leftovers(result) + pushed, key=lambda each: each.is_doubtful):
        causes, likeness = _causes(left), _likeness(left)
        if causes & blamed or likeness in seen or _is_returned(result, left):
            continue
        seen.add(likeness)
        fate = _fate(context, result, left)
        if fate.kind == "leak" and not left.is_handled and any(left is each for each in pushed):
            fates.append(Fate("undecided", "it leaves a value that it pushed, maybe for later use"))
        elif fate.kind == "leak":
            blamed |= causes
            leaks.append(_leak(left, fate))
        else:
            fates.append(fate)
    return fates, leaks


def _causes(left: Leftover) -> set[Call]:
    stack = left.stack
    causes = {left.slots.act.via}
    if stack.last_call:
        causes.add(stack.last_call.act.via)
    if left.slots.origin == "push":  # a function and its arguments are left together
        causes.add(stack.slots[0].act.via)
    return causes


def _likeness(left: Leftover) -> Hashable:
    """Leftovers that agree in this have one fate."""
    ending = left.stack.is_closed, left.stack.given == 0
    return left.slots.act, left.key, left.is_repeated, left.is_of_script, ending


def _is_returned(result: Trial, left: Leftover) -> bool:
    """Whether a callback gives them to Lua."""
    for each in result.tallies:
        if each.exit is left.exit and left.key is result.own:
            rest, _ = each.stack.popped(each.returned, each.exit.state.facts)
            return left.slots not in rest.slots
    return False


def _leak(left: Leftover, fate: Fate) -> Leak:
    act, stack = left.slots.act, left.stack
    slots = tuple(each for each in stack.slots if each.act.via is act.via)
    at = Scene(act.via.site, left.exit.state, stack, act)
    return Leak(at, slots, left.exit.site, fate.holder, fate.reason)


def _fate(context: Context, result: Trial, left: Leftover) -> Fate:
    if found := local_fate(result, left):
        return found
    helper = left.slots.act.helper
    if helper and (not left.is_handled or _is_handled_in_helper(context, left)):
        return Fate("hands-over", f"{named(helper)} answers for the results that it leaves")
    if left.depends_on_input and not _a_caller_leaves(context, result, left):
        return assumed("count-fits")

    fate = leaks.fate(context, result, left)
    is_sure = not left.is_doubtful and (result.is_careful or not left.is_ever_removed)
    is_open = fate.kind == "leak" or (fate.kind == "undecided" and has_panicked(left.exit))
    if is_sure or not is_open:
        return fate
    if unless := left.exit.state.trail.unless:
        return assumed(*unless)
    return Fate("undecided", "it may leave results, on a path that may be impossible")


def _is_handled_in_helper(context: Context, left: Leftover) -> bool:
    """By the function that makes the call, or by one between the two."""
    act = left.slots.act
    theirs = leftovers(context.once(trial, act.helper, False)) if act.helper else []
    same = [each for each in theirs if each.slots.act.call is act.call][:_MOST_PATHS]
    return any(each.is_handled or _is_handled_in_helper(context, each) for each in same)


def _a_caller_leaves(context: Context, result: Trial, left: Leftover) -> bool:
    """Whether one in sight passes a count for which some are sure to be left."""
    uses = context.once(roles.users, result.function)
    callers = {roles.runner(context, u.user) for u in uses if u.user and isinstance(u.role, Called)}
    return any(
        each.slots.act.call is left.slots.act.call and each.is_certain and not each.is_doubtful
        for caller in callers
        for each in leftovers(context.once(trial, caller, False))
    )


def _doubts(context: Context, result: Trial) -> Iterator[Fate]:
    """What keeps a function with no finding from being proved right."""
    for each in results.shortfalls(result):
        trail = each.at.trail
        if trail.unless:
            yield assumed(*trail.unless)
        elif result.is_careful and not trail.is_doubtful:
            helper = results.faulty_helper(context, each)
            yield assumed("helper-fixed", named(helper)) if helper else assumed("caller-supplies")
        else:
            yield Fate(
                "undecided", "a read or a Pop may be wrong, on a path that may be impossible"
            )
    if result.observed(events.Supplied):
        yield assumed("caller-supplies")
    if any(not each.is_certain for each in result.observed(events.MissingResult)):
        yield assumed("count-fits")
    judged = {each.slots.act for each in strays(result)}
    for end in result.exits:
        for key, stack in end.state.stacks.items():
            rest = tuple(each for each in stack.slots if each.act not in judged)
            yield from _doubts_of_height(context, result, key, stack._replace(slots=rest))


def _doubts_of_height(context: Context, result: Trial, key: Symbol, stack: Stack) -> Iterator[Fate]:
    """A script, a push or code out of sight may have left something that is no result."""
    ends = stack.is_closed or is_new(key) or result.function.file.is_test
    stays = lives_on(result, key, stack)
    if stack.script and is_on_own_state(result, key, stack.script):
        yield Fate("discarded", "what its script returns ends with the callback")
    elif stack.script and ends:
        yield Fate("discarded", "what its script returns ends with the state")
    elif stack.script:
        yield assumed("script-returns", "nothing")
    if stays and not stack.is_faulted and any(s.origin == "push" for s in stack.slots):
        has_callers = context.once(roles.users, result.function)
        yield _PUSHES_FOR_CALLERS if has_callers else assumed("caller-pops")
    if stays and stack.is_exposed and stack.unseen:
        yield assumed("leaves-stack-alone", stack.unseen[-1].callee_name)
