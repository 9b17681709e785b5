"""Results that are all there, but are read from the wrong slots: rules/result_order.md."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import reach
from pushcheck.analysis.checks import destinations
from pushcheck.analysis.checks.trials import Trial, scene_of, trial
from pushcheck.analysis.domain.stack import Act, LuaCall
from pushcheck.analysis.faults import Scene
from pushcheck.analysis.interpreter import boxes
from pushcheck.analysis.interpreter.events import Called, Taken
from pushcheck.analysis.interpreter.run import Context
from pushcheck.go import walk
from pushcheck.go.ir import Loop, Operation
from pushcheck.go.scope import Function, Site
from pushcheck.go.usage import Stored


class SameResult(NamedTuple):
    """One result is read into two variables, and another is never read."""

    at: Scene
    call: LuaCall
    position: int
    first: Act
    variables: tuple[str, str]
    rule: str = "result-order"


class SameSlot(NamedTuple):
    """A loop collects the results, and reads one slot on every turn."""

    at: Scene
    call: LuaCall
    loop: Site
    rule: str = "result-order"


class Reversal(NamedTuple):
    """The types that are read fit those that the callee pushes only in reverse."""

    at: Scene
    call: LuaCall
    callee: Function
    pushed: tuple[str, ...]
    reads: tuple[Taken, ...]
    rule: str = "result-order"


type Disorder = SameResult | SameSlot | Reversal


def faults(context: Context, result: Trial) -> Iterator[Disorder]:
    for fault in _disorders(context, result):
        helper = fault.call.act.helper
        is_helpers = helper and fault.at.act and fault.at.act.via is fault.call.act.via
        if not is_helpers:
            yield fault


def _disorders(context: Context, result: Trial) -> Iterator[Disorder]:
    done: set[Act] = set()
    for called in result.observed(Called):
        call = called.call
        is_doubtful = result.is_careful and called.at.state.trail.is_doubtful
        if call.wanted in (0, 1) or call.runs_chunk or call.act in done or is_doubtful:
            continue
        taken = [each for each in result.observed(Taken) if each.slots.act == call.act]
        reads = [each for each in taken if each.how in ("read", "passed")]
        fault = reads and (
            _same_result(result, called, reads)
            or _same_slot(result, called, taken)
            or _reversal(context, called, reads)
        )
        if fault:
            done.add(call.act)
            yield fault


def _scene(called: Called, read: Taken) -> Scene:
    return scene_of(called.at._replace(act=read.act))


def _same_result(result: Trial, called: Called, reads: list[Taken]) -> SameResult | None:
    wanted = called.call.wanted
    returned = (t.stack.popped(t.returned, t.exit.state.facts)[1] for t in result.tallies)
    used = [each.slots for each in reads] + [slots for run in returned for slots in run]
    positions = {slots.position for slots in used if slots.act == called.call.act}
    # In a cheap run, a path that cannot happen may seem to read the others.
    if not isinstance(wanted, int) or (result.is_careful and len(positions) >= wanted):
        return None
    for read in reads:
        if read.slots.size != 1 or not read.slots.reader:
            continue
        place = destinations.place_of(read.act.via.site, through_calls=True)
        second = place or _taker(result, read)
        for earlier in _earlier_readers(read, reads) if second else ():
            first = destinations.place_of(earlier.via.site, through_calls=True)
            # In a block further in, it is read again as the type that a test has shown.
            is_beside = earlier.via.site.scope is read.act.via.site.scope
            if first and second and first != second and is_beside:
                names, position = (first.name, second.name), read.slots.position
                return SameResult(_scene(called, read), called.call, position, earlier, names)
    return None


def _taker(result: Trial, read: Taken) -> Function | None:
    """A helper that pops what it reads, and so is meant to get a result of its own."""
    pops = (each.act.via for each in result.observed(Taken) if each.how == "popped")
    return read.act.helper if read.act.via in pops else None


def _earlier_readers(read: Taken, reads: list[Taken]) -> Iterator[Act]:
    """Each read knows the one before it on its path."""
    reader = read.slots.reader
    for each in reversed(reads[: reads.index(read)]):
        if each.act == reader and each.slots.position == read.slots.position:
            yield each.act
            reader = each.slots.reader


def _same_slot(result: Trial, called: Called, taken: list[Taken]) -> SameSlot | None:
    reads = [each for each in taken if each.how == "read" and not each.slots.is_vague]
    places = {(each.act, each.slots.position) for each in reads}
    read = next(filter(_is_read_again, reads), None)
    if not read or (result.is_careful and len(places) > 1):
        return None
    site, index = read.act.via.site, read.act.call.arguments[:1]
    if not (site.scope.is_in_loop and index and isinstance(index[0], int)):
        return None
    around = (
        loop
        for loop in walk.loops(reach.body_of(result.function).block)
        if loop.is_counted and loop.site.scope.encloses(site.scope)
    )
    is_varying = not isinstance(called.call.wanted, int | None)
    for loop in around:
        is_after_call = not loop.site.scope.encloses(called.call.act.via.site.scope)
        if is_after_call and (is_varying or _is_collected(site, loop)):
            return SameSlot(_scene(called, read), called.call, loop.site)
    return None


def _is_read_again(read: Taken) -> bool:
    """By the same code, while all the results are still there."""
    slots = read.slots
    is_whole = slots.is_open or (slots.call is not None and slots.size in (1, slots.call.wanted))
    return slots.reader == read.act and is_whole


def _is_collected(read: Site, loop: Loop) -> bool:
    """Whether it becomes an element of a list, at once or by way of a variable."""
    held = destinations.mentions(destinations.place_of(read, through_calls=True))
    appended = [
        each.site.span
        for each in walk.expressions(loop.body)
        if isinstance(each, Operation) and each.operator == "append"
    ]
    for site in (read, *held):
        role = destinations.final_role(site, through_calls=True)
        is_appended = role is None and any(s.start <= site.start < s.end for s in appended)
        if is_appended or (isinstance(role, Stored) and role.key is not None):
            return True
    return False


def _reversal(context: Context, called: Called, reads: list[Taken]) -> Reversal | None:
    callee, wanted = boxes.closure_in(called.function), called.call.wanted
    typed = [each for each in reads if each.takes not in ("", "any") and each.slots.size == 1]
    if not (callee and isinstance(wanted, int) and len({r.slots.position for r in typed}) > 1):
        return None
    pushed = _types_pushed(context.once(trial, callee.function, True), wanted)
    wrong = [each for each in typed if pushed and each.takes != pushed[each.slots.position]]
    if not wrong or any(each.takes != pushed[-1 - each.slots.position] for each in typed):
        return None
    return Reversal(_scene(called, wrong[0]), called.call, callee.function, pushed, tuple(typed))


def _types_pushed(callee: Trial, count: int) -> tuple[str, ...]:
    """Empty unless each result has one known type on all the paths where it is not nil."""
    found: list[set[str]] = [set() for _ in range(count)]
    for tally in callee.tallies:
        slots = tally.stack.slots
        if tally.returned != len(slots) or any(each.size != 1 for each in slots):
            return ()
        for types, each in zip(found, slots, strict=False):
            types |= {each.lua_type} - {"nil"}
    is_known = all(len(types) == 1 and "" not in types for types in found)
    return tuple(types.pop() for types in found) if is_known else ()
