"""Sifts the faults that a run met around Lua calls, keeping those that are real and are its own."""

from collections.abc import Iterator

from pushcheck.analysis import roles
from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.trial import Trial, trial
from pushcheck.go.scope import Function

_MOST_LEVELS = 3


def faults(context: Context, function: Function, result: Trial) -> Iterator[Fault]:
    seen: set[object] = set()
    for fault in result.machine.faults:
        assert fault.act
        # One wrong count can spoil several reads and pops, which all follow from the same call.
        is_consequence = fault.rule in ("read-missing-result", "pop-underflow") and fault.call
        cause = (
            fault.call.act
            if is_consequence and fault.call
            else (fault.rule, fault.name, fault.site)
        )
        if cause in seen or fault.site in seen or fault.trail.is_doubtful:
            continue
        if (real := _confirmed(context, function, result, fault)) and not _is_helpers(
            context, fault
        ):
            seen.update([cause, fault.site] if is_consequence else [cause])
            yield real


def _confirmed(context: Context, function: Function, result: Trial, fault: Fault) -> Fault | None:
    match fault.rule:
        case "nret-too-high":
            return _against_callee(context, function, fault)
        case "result-order":
            return fault if unread_results(result, fault) else None
        case "read-missing-result" if isinstance(fault.number, int) and fault.number < 0:
            assert fault.call
            returned = (
                slots.act
                for each in result.tallies
                for slots in each.stack.popped(each.returned, each.exit.state.facts)[1]
            )
            used = {*returned, *(act for act, _ in result.machine.results_read)}
            return None if fault.call.act in used else fault
        case "read-missing-result" | "pop-underflow" | "call-arity":
            has_failed = fault.rule != "call-arity" and fault.call and fault.call.error
            is_local = result.machine.callback_state or isinstance(fault.stack.given, int)
            return (
                fault
                if has_failed or is_local or _is_unsupplied(context, function, fault)
                else None
            )
    return fault


def unread_results(result: Trial, fault: Fault) -> list[int]:
    call = fault.call
    wanted = call.wanted if call and isinstance(call.wanted, int) else 0
    return [
        at for at in range(wanted) if call and (call.act, at) not in result.machine.results_read
    ]


def _is_unsupplied(context: Context, function: Function, fault: Fault, level: int = 0) -> bool:
    """Whether the slot that a helper misses is missing for some caller too, or there is none."""
    users = [use.user for use in context.once(roles.callers, function) if use.call and use.is_sure]
    if not users or level == _MOST_LEVELS or function.is_literal:
        return True
    for user in filter(None, dict.fromkeys(users)):
        as_callback = context.lua.has_callback_signature(user)
        if _has_fault(context.once(trial, user, as_callback), fault) and (
            as_callback or _is_unsupplied(context, user, fault, level + 1)
        ):
            return True
    return False


def _has_fault(result: Trial, fault: Fault) -> bool:
    assert fault.act
    return any(
        other.act
        and other.act.call is fault.act.call
        and (other.rule, other.name) == (fault.rule, fault.name)
        for other in result.machine.faults
    )


def _is_helpers(context: Context, fault: Fault) -> bool:
    """Whether the helper in which it happens has the fault whoever calls it."""
    helper = fault.act.helper if fault.act else None
    if helper is None:
        return False
    if (
        fault.rule == "duplicate-name"
        and fault.first
        and fault.act
        and fault.first.via is not fault.act.via
    ):
        return False
    return _has_fault(context.once(trial, helper, False), fault)


def _against_callee(context: Context, function: Function, fault: Fault) -> Fault | None:
    callee = fault.callee or context.once(roles.registered_as, function, fault.name)
    if not (callee and context.lua.has_callback_signature(callee)):
        return None
    result = context.once(trial, callee, True)
    returned = [each.returned for each in result.tallies]
    counts = sorted({count for count in returned if isinstance(count, int)})
    if not counts or counts[0] < 0 or not all(isinstance(count, int) for count in returned):
        return None
    if fault.number == counts[-1] or not isinstance(fault.number, int):
        return None
    most = next(each for each in result.tallies if each.returned == counts[-1])
    rule = "nret-too-high" if fault.number > counts[-1] else "nret-truncates"
    shown = fault._replace(rule=rule, callee=callee, counts=tuple(counts))
    return shown._replace(slots=most.stack.slots, exit=most.exit.site)
