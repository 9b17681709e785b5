"""Which of its pushes a callback does not return, and when that does no harm."""

from itertools import pairwise
from math import gcd

from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.stack import LuaCall, Slots, Stack
from pushcheck.analysis.domain.symbols import Skipped, Symbol
from pushcheck.analysis.domain.values import Number, Value, split, subtract, total
from pushcheck.analysis.interpreter.boxes import unboxed
from pushcheck.go.ir import Call
from pushcheck.go.scope import Site


def lost(stack: Stack, count: Number, facts: Facts) -> tuple[Slots, ...]:
    """The slots below the returned ones that nothing read. Whole results may be ignored."""
    count = facts.simplified(count)
    below, returned = stack.popped(count, Facts(facts))
    split_call = returned[0].call if returned and not returned[0].is_open else None
    if split_call and _are_whole(below.slots, split_call, facts):
        split_call = None
    given = [unboxed(slots.value) for slots in returned if slots.value is not None]

    def is_meant_for_lua(slots: Slots) -> bool:
        return slots.origin == "push" or _is_of(slots, split_call, count)

    def is_used(slots: Slots) -> bool:
        return bool(slots.reader or (slots.glancer and count == 0)) or _is_among(slots, given)

    there = (slots for slots in below.slots if facts.most(slots.size) > 0)
    return tuple(slots for slots in there if is_meant_for_lua(slots) and not is_used(slots))


def may_lose(stack: Stack, count: Number, facts: Facts) -> bool:
    """Where a count cuts through a run of unknown length, `lost` cannot tell the slots."""
    unread = (s for s in stack.slots if s.origin == "push" and not (s.reader or s.glancer))
    pushed = total(slots.size for slots in unread)
    is_exact = isinstance(pushed, int) and isinstance(facts.simplified(count), int)
    if not is_exact and facts.most(subtract(pushed, count)) > 0:
        return True
    if isinstance(count, int) and any(slots.is_open for slots in stack.slots[-1:]):
        return False  # the Lua code is assumed to return that many
    return _may_split_call(stack, subtract(stack.own, count), facts)


def _may_split_call(stack: Stack, dropped: Number, facts: Facts) -> bool:
    """Whether the last slot that is dropped may be an unread result, with another one above it."""
    for slots, above in pairwise(stack.slots):
        dropped = subtract(dropped, slots.size)
        is_inner = slots.call is not None and slots.call is above.call and above.position > 0
        if is_inner and not slots.reader and facts.allows(dropped, "==", 0):
            return True
    return False


def _are_whole(dropped: tuple[Slots, ...], call: LuaCall, facts: Facts) -> bool:
    """Whether its results among these are all those of some turns."""
    sizes = (slots.size for slots in dropped if slots.call and slots.call.act == call.act)
    terms, constant = split(facts.simplified(total(sizes)))
    common = gcd(constant, *(factor for _, factor in terms))
    return isinstance(call.wanted, int) and call.wanted > 0 and common % call.wanted == 0


def taker_of_arguments(dropped: tuple[Slots, ...], exit_: Site) -> Call | None:
    """The helper in `return helper(L)`, if it may read all these as further arguments."""
    takers = [slots.glancer for slots in dropped]
    if all(each and each.helper and _is_within(each.via.site, exit_) for each in takers):
        return takers[0].via if takers[0] else None
    return None


def gives_way_to_error(stack: Stack, dropped: tuple[Slots, ...], exit_: Site) -> bool:
    """Whether a loop returns `nil, message` in place of the results so far."""
    returned = stack.slots[len(dropped) :]
    if len(returned) != 2 or returned[0].lua_type != "nil":
        return False
    loop = dropped[0].act.via.site.scope
    is_in_loop = loop.is_in_loop and loop.encloses(exit_.scope)
    return is_in_loop and all(slots.is_looped for slots in dropped)


def _is_within(inner: Site, outer: Site) -> bool:
    return outer.start <= inner.start < outer.span.end


def _is_among(slots: Slots, returned: list[Value]) -> bool:
    """Whether Lua gets this very object in any case."""
    value = unboxed(slots.value) if slots.value is not None and slots.lua_type != "nil" else None
    is_known = isinstance(value, Symbol) and not isinstance(value.root, Skipped)
    return is_known and any(value is each for each in returned)


def _is_of(slots: Slots, call: LuaCall | None, count: Number) -> bool:
    """Whether they are results of that call, or of an earlier turn of it that the count covers."""
    if not (slots.call and call) or call.wanted == 1:
        return False
    is_repeated = slots.is_looped and not isinstance(count, int)
    return slots.call is call or (is_repeated and slots.call.act == call.act)
