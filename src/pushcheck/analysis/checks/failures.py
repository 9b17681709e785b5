"""The text of an error in the place of a result: rules/error_as_result.md."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.counts import Tally
from pushcheck.analysis.checks.trials import Trial, attempt
from pushcheck.analysis.domain.stack import Slots
from pushcheck.analysis.faults import Scene
from pushcheck.analysis.interpreter.arithmetic import is_failure
from pushcheck.analysis.interpreter.boxes import unboxed
from pushcheck.analysis.interpreter.run import CAREFUL, PLAIN, Context
from pushcheck.analysis.sift import triggers
from pushcheck.go.program import Package
from pushcheck.go.scope import Function, Site, functions_in
lazy from pushcheck.analysis.checks import registrations

type Meaning = Literal[
    "error",  # the text of an error comes first
    "refusal",  # nil or false, and then a message
    "nothing",  # no result, or nil first and no message
    "value",
    "unclear",  # such as fixed text, which may be a message too
]

_APART = CAREFUL._replace(keeps_pushes=True)
_FEWEST_FOR_A_CUSTOM = 2


class ErrorAsResult(NamedTuple):
    at: Scene
    success: Slots  # the first result where nothing fails
    is_alike: bool  # nothing at all tells the two apart
    precedent: Site | None  # a return that gives nil or false first
    rule: str = "error-as-result"


def faults(context: Context, result: Trial) -> Iterator[ErrorAsResult]:
    if not _may_mix_errors_and_values(result):
        return
    found = context.once(_faults, result.function)
    if found and context.once(registrations.lua_name, result.function) == "__tostring":
        return  # it must give a string
    for fault in found:
        act = fault.at.stack.slots[0].act
        is_checked = act.helper and roles.is_callback(context, act.helper)
        theirs = context.once(_faults, act.helper) if is_checked else ()
        if not any(each.at.stack.slots[0].act.call is act.call for each in theirs):
            yield fault


def _may_mix_errors_and_values(result: Trial) -> bool:
    firsts = [each.stack.slots[0] for each in result.tallies if each.stack.slots]
    if any(is_failure(each.value) for each in firsts):
        return not {"value", "unclear"}.isdisjoint(map(_meaning, result.tallies))
    # Paths that push different values may have been joined.
    is_joined = any(each.value is None and each.origin == "push" for each in firsts)
    return is_joined and reach.has_effect(result.function, "error_text", "format")


def _faults(context: Context, function: Function) -> list[ErrorAsResult]:
    ends = _by_meaning(context.once(attempt, function, True, _APART))
    # Where success gives nothing, or nil first, a script takes any text there for an error.
    if not ("error" in ends and "value" in ends) or "nothing" in ends:
        return []
    found: dict[Site, ErrorAsResult] = {}
    for error in ends["error"]:
        twin = next((each for each in ends["value"] if _look_alike(error, each)), None)
        precedent = ends["refusal"][0].exit.site if "refusal" in ends else None
        if not (twin or precedent or _is_flagged(error)):
            precedent = context.once(_custom, function.file.package)
        if (twin or precedent) and _is_real(error):
            success = (twin or ends["value"][0]).stack.slots[0]
            fault = ErrorAsResult(error.scene, success, twin is not None, precedent)
            found.setdefault(error.exit.site, fault)
    return list(found.values())


def _is_real(error: Tally) -> bool:
    """A block that pushes the text and returns it is wrong by itself, whatever leads there."""
    is_one_block = error.stack.slots[0].act.via.site.scope is error.exit.site.scope
    return is_one_block or not error.exit.state.trail.is_doubtful


def _by_meaning(result: Trial) -> dict[Meaning, list[Tally]]:
    ends: dict[Meaning, list[Tally]] = {}
    for each in result.tallies:
        ends.setdefault(_meaning(each), []).append(each)
    return ends


def _meaning(tally: Tally) -> Meaning:
    slots = tally.stack.slots
    if tally.returned == 0:
        return "nothing"
    if tally.fault or tally.returned != len(slots) or any(each.size != 1 for each in slots):
        return "unclear"
    first, *rest = slots
    if is_failure(first.value):
        return "error"
    if first.lua_type == "nil" or (first.lua_type == "boolean" and _held(first) == 0):
        has_message = any(is_failure(s.value) or isinstance(_held(s), bytes) for s in rest)
        return "refusal" if has_message else "nothing"
    return "unclear" if isinstance(_held(first), bytes) or not first.lua_type else "value"


def _held(slots: Slots) -> object:
    return None if slots.value is None else unboxed(slots.value)


def _is_flagged(error: Tally) -> bool:
    """Whether a later result, such as false or a code, says that the text is an error."""
    return any(each.lua_type != "nil" for each in error.stack.slots[1:])


def _look_alike(error: Tally, success: Tally) -> bool:
    ours, theirs = ([each.lua_type for each in t.stack.slots] for t in (error, success))
    return ours == theirs and not _is_flagged(error)


def _custom(context: Context, package: Package) -> Site | None:
    """A return that gives nil or false first, if most callbacks that give a value fail so."""
    counts: Counter[Meaning] = Counter()
    examples: list[tuple[str, Site]] = []
    for file in filter(triggers.may_have_callbacks, package.sources):
        for function in functions_in(file):
            if states.has_callback_signature(function):
                ends = _by_meaning(context.once(attempt, function, True, PLAIN))
                counts.update(ends.keys() if "value" in ends else ())
                examples += [(function.name, each.exit.site) for each in ends.get("refusal", ())]
    is_custom = counts["refusal"] >= max(_FEWEST_FOR_A_CUSTOM, 2 * counts["error"])
    return min(examples, key=lambda example: example[0])[1] if is_custom else None
