"""Gives a function that calls Lua its verdict, and the leaks that it is to blame for."""

from typing import NamedTuple

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.checks import leaks, results, roles
from pushcheck.analysis.checks.leaks import Fate
from pushcheck.analysis.checks.leftovers import Leftover, leftovers
from pushcheck.analysis.checks.trials import Trial, careful_trial, trial
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.faults import Fault, Leak, NilValue, Scene
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import Context
from pushcheck.go.ir import Call
from pushcheck.go.uses import Called
from pushcheck.model import CallerVerdict

_UNSURE = "a read or a Pop may be wrong, on a path that may be impossible"


class Judgement(NamedTuple):
    verdict: CallerVerdict
    reason: str | None = None
    faults: tuple[Fault, ...] = ()


def is_one(result: Trial) -> bool:
    """Whether it calls Lua, or reads or pops after a helper that does."""
    if any(not each.call.act.helper for each in result.observed(events.Called)):
        return True
    taken = (each for each in result.observed(events.Taken) if each.slots.call)
    if any(each.act.via is not each.slots.act.via and each.how != "reset" for each in taken):
        return True
    return any(not isinstance(each, NilValue) for each in results.suspicions(result))


def is_settled(result: Trial) -> bool:
    """Whether the run shows by itself that nothing leaks, whichever of its paths are real."""
    return all(leaks.local_fate(result, left) for left in leftovers(result))


def judge(context: Context, result: Trial, has_fault: bool) -> Judgement:
    """`has_fault` says whether a read, a Pop or a call has been found wrong."""
    if not (result.is_careful or is_settled(result)):
        result = context.once(careful_trial, result.function, False)
    fates, found = _fates(context, result)
    if has_fault or found:
        reason = (
            f"it leaks, since {found[0].repeater}" if found else "it takes slots that are not there"
        )
        return Judgement("faulty", reason, tuple(found))
    fates += _doubts(result)
    if not fates:
        return Judgement("balanced")
    kind, reason, *_ = leaks.gravest(fates)
    assert kind != "leak"
    return Judgement(kind, reason)


def _fates(context: Context, result: Trial) -> tuple[list[Fate], list[Leak]]:
    """At most one leak for each Lua call."""
    fates, found, blamed, seen = [], [], set[Call](), set[object]()
    for left in sorted(leftovers(result), key=lambda each: each.is_doubtful):
        act, stack = left.slots.act, left.stack
        causes = {act.via, stack.last_call.act.via if stack.last_call else act.via}
        if left.slots.origin == "push":  # the function and its arguments are left together
            causes.add(stack.slots[0].act.via)
        kind = act, left.key, left.piles_up, left.is_of_script, stack.is_closed, stack.given == 0
        if causes & blamed or kind in seen or _is_returned(result, left):
            continue
        seen.add(kind)
        fate = _fate(context, result, left)
        if fate.kind == "leak":
            blamed |= causes
            slots = tuple(each for each in stack.slots if each.act.via is act.via)
            at = Scene(act.via.site, left.exit.state, stack, act)
            found.append(Leak(at, slots, left.exit.site, fate.holder, fate.reason))
        else:
            fates.append(fate)
    return fates, found


def _fate(context: Context, result: Trial, left: Leftover) -> Fate:
    if found := leaks.local_fate(result, left):
        return found
    act = left.slots.act
    if act.helper and (not left.is_handled or _is_handled_in_helper(context, left)):
        return Fate(
            "hands-over", f"they are those of {leaks.named(act.helper)}, which answers for them"
        )
    if left.depends_on_input and not _a_caller_leaves(context, result, left):
        return Fate("assumed", str(Assumed("count-fits")))
    fate = leaks.fate(context, result, left)
    is_sure = not left.is_doubtful and (result.is_careful or not left.is_ever_removed)
    if fate.kind != "leak" or is_sure:
        return fate
    if unless := left.exit.state.trail.unless:
        return Fate("assumed", str(unless))
    return Fate("undecided", "it may leave results, on a path that may be impossible")


def _is_returned(result: Trial, left: Leftover) -> bool:
    """Whether a callback gives them to Lua."""
    for each in result.tallies:
        if each.exit is left.exit and left.key is result.own:
            return (
                left.slots not in each.stack.popped(each.returned, each.exit.state.facts)[0].slots
            )
    return False


def _is_handled_in_helper(context: Context, left: Leftover) -> bool:
    """By the function that makes the call, or by one between the two."""
    act = left.slots.act
    assert act.helper
    theirs = leftovers(context.once(trial, act.helper, False))
    same = [each for each in theirs if each.slots.act.call is act.call]
    return any(
        e.is_handled or (e.slots.act.helper and _is_handled_in_helper(context, e)) for e in same[:3]
    )


def _a_caller_leaves(context: Context, result: Trial, left: Leftover) -> bool:
    uses = context.once(roles.users, result.function)
    callers = {roles.runner(context, u.user) for u in uses if u.user and isinstance(u.role, Called)}
    return any(
        each.slots.act.call is left.slots.act.call
        and not (each.depends_on_input or each.is_doubtful)
        and each.exit.state.facts.least(each.slots.size) > 0
        for caller in callers
        for each in leftovers(context.once(trial, caller, False))
    )


def _doubts(result: Trial) -> list[Fate]:
    """What keeps a function with no finding from being proved right."""
    found = []
    for each in results.suspicions(result):
        trail = each.at.trail
        if isinstance(each, NilValue):
            continue
        if trail.unless or (result.is_careful and not trail.is_doubtful):
            found.append(Fate("assumed", str(trail.unless or Assumed("caller-supplies"))))
        else:
            found.append(Fate("undecided", _UNSURE))
    if any(
        not each.act.helper or each.act.via.site.scope for each in result.observed(events.Supplied)
    ):
        found.append(Fate("assumed", str(Assumed("caller-supplies"))))
    if any(not each.is_certain for each in result.observed(events.MissingResult)):
        found.append(Fate("assumed", str(Assumed("count-fits"))))
    for end in result.exits:
        for key, stack in end.state.stacks.items():
            is_kept = not (
                result.own or stack.is_closed or is_new(key) or result.function.file.is_test
            )
            if stack.script and is_kept:
                found.append(Fate("assumed", str(Assumed("script-returns", "nothing"))))
            elif stack.script:
                found.append(
                    Fate("discarded", "what its script returns ends with the state or the frame")
                )
            if stack.is_exposed and stack.unseen and is_kept:
                found.append(
                    Fate(
                        "assumed", str(Assumed("leaves-stack-alone", stack.unseen[-1].callee_name))
                    )
                )
    return found
