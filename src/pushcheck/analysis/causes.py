"""Turns the wrong paths of a callback into one fault for each mistake that its author made."""

from collections import Counter

from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.state import CAREFUL, Trail, Way
from pushcheck.analysis.trial import Trial, attempt, certain_miscounts
from pushcheck.go.scope import Function

_RETURN_RULES = ("return-too-high", "return-too-low", "returns-argument")  # the gravest first


def one_for_each_cause(
    context: Context, function: Function, result: Trial, faults: list[Fault]
) -> list[Fault]:
    kept = _distinct(result, faults)
    shown = Counter(fault.site for fault in kept)
    if any(shown[fault.site] > 1 and fault.stack.slots for fault in kept):
        # A join keeps the pushes of only one of its paths, and each fault must show its own.
        apart = context.once(attempt, function, True, CAREFUL._replace(keeps_pushes=True))
        if apart and not apart.failure:
            exact = {(f.site, f.arm): f for f in _distinct(apart, certain_miscounts(apart))}
            kept = [exact.get((fault.site, fault.arm), fault) for fault in kept]
    return [fault._replace(has_twin=shown[fault.site] > 1) for fault in kept]


def _distinct(result: Trial, faults: list[Fault]) -> list[Fault]:
    """A forgotten return loses the same pushes at every later return."""
    blamed = [(fault, _blamed(result, fault)) for fault in faults]
    kept, seen = [], set[object]()
    for fault, arms in sorted(blamed, key=lambda pair: _gravity(*pair)):
        is_panic = not fault.act and fault.site.node.type != "return_statement"
        signs = [is_panic or fault.site, *(slots.act.via for slots in fault.slots[:1])]
        shown = fault._replace(is_sole=fault.is_sole and not _is_shared(fault, faults))
        if certain := [arm for arm in arms if _always_takes(fault, arm)]:
            kept += [shown._replace(arm=certain[-1])] if seen.isdisjoint(certain) else []
            arms = certain
        elif arms:
            kept += [_through(arm, shown) for arm in arms if arm not in seen]
        elif seen.isdisjoint(signs):
            kept.append(shown)
        seen.update(signs, arms)
    return kept


def _blamed(result: Trial, fault: Fault) -> list[Way]:
    """The ways that no right path to this return takes, through branches that one does pass."""
    right = {
        way
        for each in result.tallies
        if each.exit.site == fault.site and not (each.fault or each.shortfall)
        for way in each.exit.state.trail.ways
    }
    passed = {way.branch for way in right}
    blamed = (way for way in fault.trail.ways - right if way.branch in passed)
    return sorted(blamed, key=lambda way: (way.site.span, way.label))


def _gravity(fault: Fault, arms: list[Way]) -> tuple[bool, int, int, int, int]:
    rank = _RETURN_RULES.index(fault.rule) if fault.rule in _RETURN_RULES else 0
    mistakes = sum(_always_takes(fault, arm) for arm in arms)
    start, height = fault.site.node.start_byte, len(fault.stack.slots)
    return fault.trail.is_doubtful, rank, start, max(mistakes, 1), height


def _always_takes(fault: Fault, arm: Way) -> bool:
    return any((step.site, step.label) == (arm.site, arm.label) for step in fault.trail.steps())


def _through(arm: Way, fault: Fault) -> Fault:
    return fault._replace(arm=arm, trail=Trail(fault.trail, arm.site, arm.label))


def _is_shared(fault: Fault, faults: list[Fault]) -> bool:
    """A push that several returns lose may be one that none of them is meant to return."""
    lost = {slots.act.via for slots in fault.slots}
    return any(
        other.site != fault.site and lost & {s.act.via for s in other.slots} for other in faults
    )
