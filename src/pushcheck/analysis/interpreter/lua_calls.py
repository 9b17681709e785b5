"""What a call into Lua does to a stack. One that fails leaves nothing, not even an error."""

from pushcheck.analysis.domain.stack import LuaCall, Slots, Stack
from pushcheck.analysis.domain.symbols import LuaResult, Symbol, not_nil
from pushcheck.analysis.domain.trail import FAILED, Trail
from pushcheck.analysis.domain.values import Number, Value, add, is_measured, number, subtract
from pushcheck.analysis.interpreter import boxes, memory, scripts, tables
from pushcheck.analysis.interpreter.access import MOST_SINGLE_SLOTS, Access
from pushcheck.analysis.interpreter.events import Blurred, Called, WrongArity
from pushcheck.analysis.interpreter.invocation import Effect, Invocation
from pushcheck.analysis.interpreter.run import Returns
from pushcheck.analysis.models.catalog import LIBRARIES
from pushcheck.analysis.models.gopherlua import MULT_RET
from pushcheck.go import types
from pushcheck.go.ir import NIL

_API_ERROR = types.foreign("*lua.ApiError", LIBRARIES)
_NEVER_CALLABLE = ("nil", "boolean", "number", "string")


def run_chunk(site: Invocation) -> Returns:
    access, script = site.access(), site.argument(0) if site.call.name == "DoString" else None
    if isinstance(script, bytes) and scripts.returns_nothing(script):
        return _call(site, access, None, 0, is_protected=1)
    known = len(access.stack.slots)
    outcomes = _call(site, access, None, MULT_RET, is_protected=1)
    if isinstance(script, bytes) and scripts.returns_one_value(script):
        is_alone = len(access.stack.slots) > known  # or else it is merged with earlier results
        access.facts.assume_that(access.stack.slots[-1].size, "==" if is_alone else ">=", 1)
    return outcomes


def call_by_param(site: Invocation) -> Returns:
    settings, state = site.argument(0), site.state
    function, wanted, is_protected = (state.load(settings, n) for n in ("Fn", "NRet", "Protect"))
    site.run.require(settings, function, wanted, is_protected)
    access = site.access()
    if not (isinstance(wanted, int) and isinstance(is_protected, int)):
        access.needs_constants()
    return _call(site, access, function, number(wanted), number(is_protected), site.argument(1))


def call(site: Invocation, is_protected: int = 0) -> Returns:
    access, taken, wanted = site.access(), add(site.number(0), 1), site.number(1)
    access.facts.assume_that(taken, ">=", 1)
    if not isinstance(wanted, int):
        access.needs_constants()
    last = access.stack.slots[-1].value if access.stack.slots else None
    return _call(site, access, _take_operands(access, taken), wanted, is_protected, last)


def _take_operands(access: Access, taken: Number) -> Value | None:
    """Removes a function and its arguments, and gives the function if it is known."""
    stack, facts = access.stack, access.facts
    missing, may_miss = facts.bounds(subtract(taken, stack.own))
    if may_miss > 0:
        access.needs_context()
    runs = stack.at_depth(taken, facts)
    callee = stack.slots[runs[0]] if len(runs) == 1 and missing <= 0 else None
    is_copy = missing == may_miss and any(each.is_looped for each in stack.slots)  # of arguments
    if missing > 0 and stack.slots and (is_copy or not is_measured(taken)):
        # A callback may call its last argument, once it has made sure that there is one.
        first = _type_of(stack.slots[0])
        may_be_argument = facts.least(subtract(stack.top, taken)) >= 0 or first not in (
            "",
            "function",
        )
        if not (stack.unseen or stack.is_rearranged) and (
            first == "function" or not (access.in_callback and may_be_argument)
        ):
            access.report(WrongArity(access.moment, taken))
    elif callee and _type_of(callee) not in ("", "function") and not callee.is_vague:
        below = stack.slots[: runs[0]][-1:]
        skips_function = any(_may_be_function(each) and not each.reader for each in below)
        if _type_of(callee) in _NEVER_CALLABLE or skips_function:
            access.report(WrongArity(access.moment, taken))
    elif may_miss <= 0 and _may_skip_function(stack, runs):
        access.state.doubt()
        access.report(WrongArity(access.moment, taken))
    elif callee and _is_lost_in_join(callee, access):
        access.run.events.append(Blurred())
    access.cut(taken, "passed")
    facts.assume_that(access.stack.top, ">=", 0)
    return callee.value if callee else None


def _type_of(slots: Slots) -> str:
    return boxes.lua_type_of(slots.value) or slots.lua_type


def _may_skip_function(stack: Stack, runs: range) -> bool:
    """Whether it calls one of an unknown number of pushes, with a function just above them."""
    candidates, above = stack.slots[runs.start : runs.stop], stack.slots[runs.stop :][:1]
    is_unknown = any(
        each.origin == "push" and each.size != 1 and not _type_of(each) for each in candidates
    )
    return is_unknown and any(_may_be_function(each) and not each.reader for each in above)


def _is_lost_in_join(callee: Slots, access: Access) -> bool:
    """On one of the paths that were joined, it may be no function."""
    is_lost = callee.value is None or access.state.is_blurred(callee.value)
    return is_lost and callee.origin == "push" and not _type_of(callee)


def _may_be_function(slots: Slots) -> bool:
    return _type_of(slots) == "function" or tables.is_looked_up(slots.value)


def _call(
    site: Invocation,
    access: Access,
    function: Value | None,
    wanted: Number,
    is_protected: Number,
    argument: Value | None = None,
) -> Returns:
    facts, runs_chunk = access.facts, site.target.model.effect == "run_chunk"
    count = None if facts.most(wanted) < 0 else facts.simplified(wanted)
    made = LuaCall(access.act, count, runs_chunk=runs_chunk)
    site.run.events.append(Called(access.moment, made, function))
    memory.forget_escaped(site.run, site.state)  # Lua may call a literal that assigns to them
    memory.forget_emptiness(site.state)
    tables.forget_absent(site.state)
    stack = access.stack if runs_chunk else access.stack.without_stale_results()
    stack = stack._replace(last_call=made, is_exposed=stack.is_exposed and bool(stack.slots))
    outcomes = site.gives(NIL)
    if is_protected != 0:
        failed, error = site.state.copy(), boxes.box(not_nil(), _API_ERROR)
        assert isinstance(error, Symbol)
        if _may_never_fail(site, is_protected):
            failed.doubt()
        failed.trail = Trail(failed.trail, label=FAILED)
        failed.facts.assume_that(is_protected, "!=", 0)
        failed.stacks[access.key] = stack._replace(last_call=made._replace(error=error))
        outcomes.append((failed, [error]))
    last = stack.slots[-1] if stack.slots else None
    if count == 1 and tables.global_name(function) == b"require":
        module = tables.required(site.run, site.state, access.key, argument)
        access.stack = stack.pushed(Slots(1, "result", access.act, module or not_nil(), made))
    elif count is None and last and last.is_open and not (last.is_measured or last.is_vague):
        # Two unknown numbers of results are one, so that a row of scripts makes few paths.
        merged = last if last.reader else last._replace(act=access.act, call=made)
        access.stack = stack._replace(slots=(*stack.slots[:-1], merged))
    else:
        access.stack = stack.pushed(*_results(access, made))
    return outcomes


def _may_never_fail(site: Invocation, is_protected: Number) -> bool:
    """Whoever ignores the error may know that the settings never ask for protection."""
    may_be_off = site.state.facts.allows(is_protected, "==", 0)
    return may_be_off and (site.call.ignores_results or site.state.is_blurred(is_protected))


def _results(access: Access, made: LuaCall) -> list[Slots]:
    wanted = made.wanted
    if isinstance(wanted, int) and wanted <= MOST_SINGLE_SLOTS:
        return [Slots(1, "result", access.act, LuaResult("", 1), made, at) for at in range(wanted)]
    size = access.run.result_count(access.act.call) if wanted is None else wanted
    access.facts.assume_that(size, ">=", 0)
    return [Slots(size, "result", access.act, None, made)]


EFFECTS: dict[str, Effect] = {
    "call": call,
    "protected_call": lambda site: call(site, is_protected=1),
    "call_by_param": call_by_param,
    "run_chunk": run_chunk,
}
