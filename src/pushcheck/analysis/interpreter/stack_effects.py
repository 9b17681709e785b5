"""What the methods of a state that read or move slots do. Each is named as in the models."""

from typing import Literal

from pushcheck.analysis import states
from pushcheck.analysis.domain.stack import Slots, Stack, new_state
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    HELD,
    OPTIONAL,
    TYPE,
    Made,
    Part,
    Symbol,
    comes_from_script,
    not_nil,
)
from pushcheck.analysis.domain.trail import Trail
from pushcheck.analysis.domain.values import (
    Number,
    Value,
    add,
    length,
    number,
    part,
    subtract,
    symbols_in,
)
from pushcheck.analysis.errors import BorrowingError, TooCoarseError
from pushcheck.analysis.interpreter import boxes
from pushcheck.analysis.interpreter.access import Access
from pushcheck.analysis.interpreter.conditions import compare_numbers
from pushcheck.analysis.interpreter.events import Examined, NilPush, Reset
from pushcheck.analysis.interpreter.invocation import Effect, Invocation
from pushcheck.analysis.interpreter.memory import PRESENT
from pushcheck.analysis.interpreter.run import Returns
from pushcheck.analysis.models.gopherlua import FIRST_PSEUDO_INDEX
from pushcheck.go.ir import NIL

_OBJECTS = ("table", "userdata", "function", "thread", "channel")  # no other type converts to them


def _slot(access: Access, site: Invocation, position: int) -> Slots:
    of = site.call.argument_type(position)
    if states.is_lua_value(of):
        site.run.require(site.argument(position))
    value = boxes.box(site.argument(position), of)
    if cause := _why_unusable(value, access):
        site.run.events.append(NilPush(access.moment, cause))
        return Slots(1, "push", access.act)
    return Slots(1, "push", access.act, value, lua_type=boxes.lua_type_of(value))


def _why_unusable(
    value: Value, access: Access
) -> Literal["nil", "nil pointer", "map miss", "pointer"] | None:
    if value is NIL:
        return "nil"
    if isinstance(value, Made) and value.type and value.type.is_pointer:
        if value.type.qualified in ("lua.LString", "lua.LNumber", "lua.LBool"):
            return "pointer"
        if states.is_lua_value(value.type) and value.fields.get(HELD) is NIL:
            return "nil pointer"
    return "map miss" if _may_be_missing(boxes.unboxed(value), access) else None


def _may_be_missing(entry: Value, access: Access) -> bool:
    """Whether it is looked up in a Go map by a key that the script chose, and is not tested."""
    if not (isinstance(entry, Part) and entry.is_a(ELEMENT) and entry.place):
        return False
    index = boxes.unboxed(entry.subject)
    return (
        entry.place.operator == "index"
        and not entry.place.detail
        and entry.place.operand_kind == "map"
        and states.is_lua_value(entry.place.type)
        and any(map(comes_from_script, symbols_in(index)))
        and access.facts.allows(entry, "==", 0)
        and not any(cell.is_a(PRESENT) for cell in entry.whole.cells)
        and not (isinstance(index, Symbol) and access.facts.mentions(index))
    )


def push(site: Invocation) -> Returns:
    access = site.access()
    access.add(_slot(access, site, 0))
    return site.gives()


def pop(site: Invocation) -> Returns:
    count, state = site.number(0), site.state
    if not state.facts.assume_that(count, ">=", 0):  # a negative count removes nothing
        state.trail = Trail(state.trail, site.call.site, "removes nothing")
        return site.gives()
    return site.gives() if site.access().drop(count) else []


def get_top(site: Invocation) -> Returns:
    access = site.access()
    stack = access.stack
    if stack.slots and (last := stack.slots[-1]).is_open:
        access.stack = stack._replace(slots=(*stack.slots[:-1], last._replace(is_measured=True)))
    return site.gives(stack.top)


def set_top(site: Invocation) -> Returns:
    access, index = site.access(), site.number(0)
    if access.facts.most(index) >= 0:
        return _set_top(site, index)
    index = add(add(access.stack.top, index), 1)
    if not access.in_callback:
        return _set_top(site, 0 if access.facts.most(index) < 0 else index)
    # With too few arguments, it stops at the bottom of the frame.
    within, below = compare_numbers(site.run, index, ">=", 0, site.state)
    ways = [*((state, index) for state in within), *((state, 0) for state in below)]
    return [each for state, top in ways for each in _set_top(site._replace(state=state), top)]


def _set_top(site: Invocation, index: Number) -> Returns:
    access = site.access()
    stack, facts = access.stack, access.facts
    facts.assume_that(index, ">=", 0)
    low, high = facts.bounds(surplus := subtract(stack.top, index))
    if index != 0 and facts.least(subtract(index, stack.given)) < 0 and not stack.script:
        access.needs_context()
    if high > 0:
        access.note_removal()
    if low >= 0 and index != 0:
        access.cut(surplus, "reset")
        if stack.script and facts.least(subtract(index, stack.given)) < 0:
            access.stack = access.stack._replace(script=None)
    elif high <= 0 and index != 0 and stack.slots:
        access.add(Slots(subtract(0, surplus), "filler", access.act))
    else:
        access.set_height(index)
    return site.gives()


def insert(site: Invocation) -> Returns:
    """A negative index names the slot that moves up. Wrappers use one below their arguments."""
    access = site.access()
    depth, stack = access.depth_of(site.number(1)), access.stack
    if stack.given == 0 and access.facts.least(subtract(depth, stack.own)) > 0:
        depth = stack.own  # nothing goes below the frame
    if not access.splice(depth, 0, _slot(access, site, 0)):
        _rearrange(access, 1)
    return site.gives()


def remove(site: Invocation) -> Returns:
    access, index = site.access(), site.number(0)
    depth, facts = access.depth_of(index), access.facts
    if index == 0 or facts.most(subtract(access.stack.top, depth)) < 0:
        return site.gives()
    if facts.most(subtract(depth, access.stack.own)) <= 0:
        access.note_removal()
    if not access.splice(depth, 1):
        _rearrange(access, -1)
    return site.gives()


def replace(site: Invocation) -> Returns:
    access, index = site.access(), site.number(0)
    if access.is_slot(index) and not access.splice(
        access.depth_of(index), 1, _slot(access, site, 1)
    ):
        _rearrange(access, 0)
    return site.gives()


def _on_either_side(effect: Effect, position: int) -> Effect:
    """Where a loop decides whether an index from the top is of its own slots, both are followed."""

    def apply(site: Invocation) -> Returns:
        index, stack = site.argument(position), site.access().stack
        is_from_top = type(index) is int and FIRST_PSEUDO_INDEX < index < 0
        if not is_from_top or isinstance(stack.own, int) or stack.is_scrambled:
            return effect(site)
        own, given = compare_numbers(site.run, add(stack.own, number(index)), ">=", 0, site.state)
        return [each for state in own + given for each in effect(site._replace(state=state))]

    return apply


def _rearrange(access: Access, change: int) -> None:
    """Adds, removes or replaces a slot that is given, or may be."""
    access.needs_context()
    stack, facts = access.stack, access.facts
    if change < 0 and facts.most(stack.top) <= 0:
        return
    may_be_own = facts.least(stack.given) <= 0
    slots = [each._replace(reader=access.act) if may_be_own else each for each in stack.slots]
    is_rearranged = stack.is_rearranged or change >= 0
    changed = stack._replace(given=add(stack.given, change), is_rearranged=is_rearranged)
    access.stack = changed.with_slots(slots)
    facts.assume_that(access.stack.top, ">=", 0)


def move(site: Invocation) -> Returns:
    access, count = site.access(), site.number(1)
    other = Access(site.run, site.state, site.argument(0), access.act)
    if other.key is access.key:
        if site.argument(0) is not site.receiver:
            raise BorrowingError
        return site.gives()
    if access.facts.most(subtract(count, access.stack.own)) > 0:
        access.needs_context()
    if access.facts.most(subtract(access.stack.top, count)) < 0:
        count = access.stack.top
    if access.facts.assume_that(count, ">=", 0):
        access.cut(count, "popped")
        other.add(Slots(count, "push", access.act))
    return site.gives()


def suspend(site: Invocation) -> Returns:
    access = site.access()
    access.needs_context()
    count = length(site.argument(0)) if site.call.spreads else len(site.arguments)
    access.stack = Stack(0, 0, yielded=access.act).pushed(Slots(count, "push", access.act))
    return site.gives(-1)


def close(site: Invocation) -> Returns:
    access = site.access()
    access.stack = access.stack._replace(is_closed=True)
    site.run.events.append(Reset(access.act, access.key, is_close=True))
    return site.gives()


def open_library(site: Invocation) -> Returns:
    """Its table counts as read, since it is called for the globals that it sets."""
    access = site._replace(receiver=site.argument(0)).access()
    access.add(Slots(1, "push", access.act, boxes.new_lua_value("table"), reader=access.act))
    return site.gives(1)


def internal(site: Invocation) -> Returns:
    site.run.require(site.receiver)
    if isinstance(registers := site.receiver, Part):
        access = site._replace(receiver=registers.whole).access()
        stack = access.stack.marked_read(range(len(access.stack.slots)), access.act)
        access.stack = stack.with_unseen(site.call)._replace(is_exposed=True)
    return site.gives()


def get(site: Invocation) -> Returns:
    return site.gives(_read(site, site.access()))


def _read(site: Invocation, access: Access) -> Value:
    index = site.argument(0)
    if type(index) is not int and (access.stack.slots or access.stack.last_call):
        site.run.require(index)
    return access.read(number(index), site.target.model)


def check(site: Invocation) -> Returns:
    access, takes = site.access(), site.target.model.takes
    if not access.facts.assume_that(access.stack.top, ">=", number(site.argument(0))):
        return []
    value = _read(site, access)
    if takes == "any":
        return site.gives(value)
    site.run.events.append(Examined(value))
    allowed = ("number", "string") if takes in ("number", "string") else (takes,)
    return site.gives(_as(value, site)) if _assume_type(site, value, allowed) else []


def check_for(site: Invocation) -> Returns:
    """A library checks a slot of the state that it is given: the first, unless it is told which."""
    inner = site._replace(receiver=site.argument(0), arguments=site.arguments[1:] or [1])
    return site.gives(Symbol()) if check(inner) else []


def _assume_type(site: Invocation, value: Value, allowed: tuple[str, ...]) -> bool:
    numbers = sorted((boxes.LUA_TYPE_NUMBERS[name],) * 2 for name in allowed)
    return not site.run.learns or site.state.facts.assume(number(part(value, TYPE)), tuple(numbers))


def _as(value: Value, site: Invocation) -> Value:
    """The Go value that a slot of the right type gives."""
    model = site.target.model
    if model.takes in _OBJECTS:
        return boxes.unboxed(value)
    return value.cell(f".as {model.result}") if isinstance(value, Symbol) else Symbol()


def check_option(site: Invocation) -> Returns:
    position = Symbol(lowest=0)
    site.state.facts.assume_that(position, "<", length(site.argument(1)))
    return [(state, [position]) for state, _ in check(site)]


def check_type(site: Invocation) -> Returns:
    access, allowed = site.access(), site.arguments[1:]
    numbers = [each for each in allowed if isinstance(each, int)]
    is_known = len(numbers) == len(allowed) and not site.call.spreads
    is_required = is_known and boxes.LUA_TYPE_NUMBERS["nil"] not in numbers
    if is_required and not access.facts.assume_that(
        access.stack.top, ">=", number(site.argument(0))
    ):
        return []
    value = _read(site, access)
    site.run.events.append(Examined(value))
    names = tuple(name for name, each in boxes.LUA_TYPE_NUMBERS.items() if each in numbers)
    return site.gives() if not is_known or _assume_type(site, value, names) else []


def optional(site: Invocation) -> Returns:
    value, default = _read(site, site.access()), site.argument(1)
    site.run.events.append(Examined(value))
    is_object = site.target.model.takes in _OBJECTS and site.state.facts.least(number(default)) > 0
    if is_object or not isinstance(value, Symbol):
        return site.gives(not_nil() if is_object else Symbol())
    return site.gives(value.cell((OPTIONAL, site.target.model.result, default)))


def convert(site: Invocation) -> Returns:
    value, takes = _read(site, site.access()), site.target.model.takes
    if takes not in _OBJECTS or not isinstance(value, Symbol):
        return site.gives(_as(value, site))
    if site.run.precision.is_sliced:  # it does not show where the result is used
        raise TooCoarseError
    known = site.state.facts.simplified(number(part(value, TYPE)))
    is_sure = known == boxes.LUA_TYPE_NUMBERS[takes]
    return site.gives(boxes.unboxed(value) if is_sure else value.cell(("convert", takes)))


EFFECTS: dict[str, Effect] = {
    "new_state": lambda site: site.gives(new_state()),
    "insert": _on_either_side(insert, 1),
    "remove": _on_either_side(remove, 0),
    "replace": _on_either_side(replace, 0),
    **{
        effect.__name__: effect
        for effect in (
            *(push, pop, get_top, set_top, move, suspend, close),
            *(open_library, internal, get, check, check_option, check_type, optional, convert),
            check_for,
        )
    },
}
