"""Turns the wrong paths of a callback into one fault for each mistake that its author made."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pushcheck.analysis.checks.counts import Tally
from pushcheck.analysis.checks.trials import Trial, attempt
from pushcheck.analysis.domain.trail import NO_TURN, Trail, Way
from pushcheck.analysis.faults import Miscount
from pushcheck.analysis.interpreter.run import CAREFUL, Context
from pushcheck.go.scope import Site

_RETURN_RULES = ("return-too-high", "return-too-low", "returns-argument")  # the gravest first


class Review(NamedTuple):
    miscounts: list[Miscount]
    padded: set[Site]  # returns that are right, though a path by itself seems to return too many


def review(result: Trial) -> Review:
    """Looks at all the paths through each return together."""
    found = Review([], set())
    for tallies in _by_return(result):
        if not any(each.fault for each in tallies):
            continue
        if _is_padded(tallies):
            found.padded.add(tallies[0].exit.site)
        else:
            found.miscounts.extend(_certain(result, tallies))
    return found


def certain_miscounts(result: Trial) -> list[Miscount]:
    return review(result).miscounts


def _certain(result: Trial, tallies: list[Tally]) -> list[Miscount]:
    """A doubtful path counts only if every path through its return, or through an arm, is wrong."""
    if any(each.doubt and not isinstance(each.returned, int) for each in tallies):
        return []  # a count from data out of sight may never be what it is on these paths
    faults = [each.fault for each in tallies if each.fault]
    always = all(each.fault or each.is_short for each in tallies)
    kinds = {(fault.rule, fault.returned, fault.at.stack.own) for fault in faults}
    is_sole = len(faults) == len(tallies) and len(kinds) == 1
    return [
        fault._replace(is_sole=is_sole)
        for fault in faults
        if not (fault.at.trail.unless or _may_have_fixed_length(fault, tallies))
        if always or _is_on_real_path(result, fault)
    ]


def _by_return(result: Trial) -> Iterable[list[Tally]]:
    by_site: dict[Site, list[Tally]] = {}
    for each in _without_supposed(result):
        by_site.setdefault(each.exit.site, []).append(each)
    return by_site.values()


def _is_padded(tallies: list[Tally]) -> bool:
    """Pushes make up for missing arguments, so that each path has just the slots to return."""
    if len(tallies) < 2 or not all(map(_returns_whole_frame, tallies)):
        return False
    mixed = (t for t in tallies if t.stack.slots and t.exit.state.facts.most(t.stack.given) > 0)
    return any(mixed) and any(not each.stack.slots for each in tallies)


def _returns_whole_frame(tally: Tally) -> bool:
    height = tally.exit.state.facts.simplified(tally.stack.top)
    return isinstance(height, int) and height == tally.returned


def _without_supposed(result: Trial) -> list[Tally]:
    return [each for each in result.tallies if not each.exit.is_supposed]


def _may_have_fixed_length(fault: Miscount, tallies: list[Tally]) -> bool:
    """If a list may have just the length that the count expects, it may also never be empty."""
    is_empty = any(step.label == NO_TURN for step in fault.at.trail.steps())
    doubts = (each for each in tallies if each.doubt and each.returned == fault.returned)
    return is_empty and any(slots.is_looped for each in doubts for slots in each.stack.slots)


def _is_on_real_path(result: Trial, fault: Miscount) -> bool:
    """An arm that its author wrote is taken to run, so one of the paths through it is real."""
    trail = fault.at.trail
    if not (result.is_careful and trail.is_doubtful):
        return result.is_careful
    excused = (t for t in _without_supposed(result) if not t.fault or t.exit.state.trail.unless)
    hopeless = trail.ways.difference(*(each.exit.state.trail.ways for each in excused))
    return any(way.is_written and way.site.scope.function is result.function for way in hopeless)


def one_for_each_cause(context: Context, result: Trial, faults: list[Miscount]) -> list[Miscount]:
    kept = _distinct(result, faults)
    shown = Counter(fault.at.site for fault in kept)
    if any(shown[fault.at.site] > 1 and fault.at.stack.slots for fault in kept):
        # A join keeps the pushes of only one of its paths, and each fault must show its own.
        apart = context.once(attempt, result.function, True, CAREFUL._replace(keeps_pushes=True))
        exact = {(f.at.site, f.arm): f for f in _distinct(apart, certain_miscounts(apart))}
        kept = [exact.get((fault.at.site, fault.arm), fault) for fault in kept]
    return [fault._replace(has_twin=shown[fault.at.site] > 1) for fault in kept]


def _distinct(result: Trial, faults: list[Miscount]) -> list[Miscount]:
    """A forgotten return loses the same pushes at every later return."""
    blamed = [(fault, _blamed(result, fault)) for fault in faults]
    panics = {each.site for each in result.exits if not each.is_return}
    kept, seen = [], set[object]()
    for fault, arms in sorted(blamed, key=lambda pair: _gravity(*pair)):
        site = fault.at.site
        signs = ["panic" if site in panics else site, *(slots.act.via for slots in fault.lost[:1])]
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


def _blamed(result: Trial, fault: Miscount) -> list[Way]:
    """The ways that no right path to this return takes, through branches that one does pass."""
    right = {
        way
        for each in result.tallies
        if each.exit.site == fault.at.site and not (each.fault or each.is_short)
        for way in each.exit.state.trail.ways
    }
    passed = {way.branch for way in right}
    blamed = (way for way in fault.at.trail.ways - right if way.branch in passed)
    return sorted(blamed, key=lambda way: (way.site.span, way.label))


def _gravity(fault: Miscount, arms: list[Way]) -> tuple[bool, int, int, int, int]:
    rank = _RETURN_RULES.index(fault.rule) if fault.rule in _RETURN_RULES else 0
    mistakes, at = sum(_always_takes(fault, arm) for arm in arms), fault.at
    return at.trail.is_doubtful, rank, at.site.start, max(mistakes, 1), len(at.stack.slots)


def _always_takes(fault: Miscount, arm: Way) -> bool:
    return any((step.site, step.label) == (arm.site, arm.label) for step in fault.at.trail.steps())


def _through(arm: Way, fault: Miscount) -> Miscount:
    state = fault.at.state.copy()
    state.trail = Trail(state.trail, arm.site, arm.label)
    return fault._replace(arm=arm, at=fault.at._replace(state=state))


def _is_shared(fault: Miscount, faults: list[Miscount]) -> bool:
    """A push that several returns lose may be one that none of them is meant to return."""
    lost = {slots.act.via for slots in fault.lost}
    others = (other for other in faults if other.at.site != fault.at.site)
    return any(lost & {slots.act.via for slots in other.lost} for other in others)
