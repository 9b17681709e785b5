"""One argument position read for two parameters: rules/argument_conflict.md."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import destinations
from pushcheck.analysis.checks.scenes import scene_on
from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Act
from pushcheck.analysis.domain.symbols import ARGUMENT, Part
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.faults import Scene
from pushcheck.analysis.interpreter import boxes
from pushcheck.analysis.interpreter.events import ArgumentRead
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.models.gopherlua import CONSTANTS, LUA_TYPES
from pushcheck.go import walk
from pushcheck.go.ir import Arm, Branch, Call, Comparison, Expression, Operation
from pushcheck.go.places import Place
from pushcheck.go.scope import Foreign, Scope, Site, Variable

_CHECKS = ("check", "check_option", "optional")
_INTERCHANGEABLE = {"number", "string"}
_FLAGS = ("", "nil", "boolean")  # a case for one of these has no use for the value itself


class TwoTypes(NamedTuple):
    at: Scene
    first: ArgumentRead
    second: ArgumentRead
    rule: str = "argument-conflict"


class TwoVariables(NamedTuple):
    at: Scene
    first: ArgumentRead
    second: ArgumentRead
    variables: tuple[str, str]
    rule: str = "argument-conflict"


class WrongSubject(NamedTuple):
    """A case of a switch on one argument reads an earlier one in its place."""

    at: Scene
    first: ArgumentRead  # what the switch tests
    second: ArgumentRead
    lua_type: str  # of the case
    rule: str = "argument-conflict"


type Conflict = TwoTypes | TwoVariables | WrongSubject


def faults(_: Context, result: Trial) -> Iterator[Conflict]:
    if not (result.own or states.takes_state(result.function)):
        return  # on a host's stack, one index holds one thing after another
    reads = [each for each in result.observed(ArgumentRead) if _is_in_place(each)]
    by_argument: dict[Value, list[ArgumentRead]] = {}
    for read in reads:
        by_argument.setdefault(read.value, []).append(read)
    for same in by_argument.values():
        if len({each.act.via for each in same}) > 1:
            sure = [each for each in same if not (result.is_careful and each.trail.is_doubtful)]
            conflicts = [*_clashes(sure), *_wrong_subjects(result, sure, reads)]
            wrong = (each for each in reversed(conflicts) if not _is_overload(each, reads))
            yield from {each.at.site: each for each in wrong}.values()


def _is_overload(conflict: Conflict, reads: list[ArgumentRead]) -> bool:
    """One of the two variables gets another argument, if the script passes that."""
    if not isinstance(conflict, TwoVariables):
        return False
    places = [destinations.place_of(e.act.via.site) for e in (conflict.first, conflict.second)]
    others = (each for each in reads if each.slot != conflict.first.slot)
    return any(destinations.place_of(each.act.via.site) in places for each in others)


def _is_in_place(read: ArgumentRead) -> bool:
    """Whether the slot still has what the script passed at that position."""
    return type(read.slot) is int and isinstance(read.value, Part) and read.value.is_a(ARGUMENT)


def _clashes(reads: list[ArgumentRead]) -> Iterator[Conflict]:
    typed = [each for each in reads if each.model.takes not in ("", "any")]
    kept = {each.act for each in typed if destinations.place_of(each.act.via.site)}
    if len(kept) < 2 and len({each.model.takes for each in typed}) < 2:
        return
    blamed: set[Act] = set()
    for first, second in combinations(typed, 2):
        if first.model.takes == second.model.takes and not {first.act, second.act} <= kept:
            continue
        if first.act.via is second.act.via or not blamed.isdisjoint({first.act, second.act}):
            continue
        clash = _comes_after(second, first) and _clash(first, second)
        if clash and all(_always_runs(r) and not _may_be_cut_short(r) for r in (first, second)):
            blamed.add(second.act)
            yield clash


def _comes_after(second: ArgumentRead, first: ArgumentRead) -> bool:
    """On one path. Blocks tell that too, where a join has cut the trail."""
    ours, theirs = first.act.via.site, second.act.via.site
    is_within = ours.scope.encloses(theirs.scope) and ours.start < theirs.start
    return is_within or second.trail.follows(first.trail)


def _may_be_cut_short(read: ArgumentRead) -> bool:
    """Whether it stands right of `&&` or `||`, which leave no step on a trail."""
    site = read.act.via.site
    return any(
        isinstance(inner, Call) and inner.site == site
        for each in _expressions_around(site)
        if isinstance(each, Operation) and each.operator in ("&&", "||")
        for inner in walk.parts(each.operands[1])
    )


def _always_runs(read: ArgumentRead) -> bool:
    """The reads of a helper are all observed at its call, whatever branch each is in."""
    helper, scope = read.act.helper, read.act.call.site.scope
    if helper is None:
        return True
    tests = (each.site.start for each in walk.branches(reach.body_of(helper).block))
    return scope.function is helper and not any(at < read.act.call.site.start for at in tests)


def _clash(first: ArgumentRead, second: ArgumentRead) -> Conflict | None:
    at = scene_on(second.trail, second.act)
    wanted = {first.model.takes, second.model.takes}
    are_checks = first.model.effect in _CHECKS and second.model.effect in _CHECKS
    if len(wanted) > 1 and wanted != _INTERCHANGEABLE:
        return TwoTypes(at, first, second) if are_checks else None
    if first.act.helper or second.act.helper or (len(wanted) > 1 and not are_checks):
        return None
    sites = first.act.via.site, second.act.via.site
    ours, theirs = (destinations.place_of(site) for site in sites)
    if not (ours and theirs) or ours.name == theirs.name:
        return None
    if first.model.result != second.model.result and _are_compared(ours, theirs, sites[1]):
        return None  # such as a number with its whole part
    # A variable that is done with, or out of reach, may be read again under another name.
    later = (site for site in destinations.mentions(ours) if site.start > sites[1].start)
    is_live = not isinstance(ours, Variable) or any(later)
    return TwoVariables(at, first, second, (ours.name, theirs.name)) if is_live else None


def _are_compared(one: Place, other: Place, site: Site) -> bool:
    """Whether the function around a site sets the two against each other."""
    for each in _expressions_around(site):
        match each:
            case Comparison(_, left, right) | Operation(operator="-", operands=(left, right)):
                sides = list(walk.parts(left)), list(walk.parts(right))
                if any(one in ours and other in theirs for ours, theirs in permutations(sides)):
                    return True
    return False


def _expressions_around(site: Site) -> Iterator[Expression]:
    function = site.scope.function
    return walk.expressions(reach.body_of(function).block if function else [])


def _wrong_subjects(
    result: Trial, same: list[ArgumentRead], reads: list[ArgumentRead]
) -> Iterator[WrongSubject]:
    """The position that is read must have had a use of its own before the switch."""
    if len(same) == len(reads):  # no other position is read
        return
    for read in same[1:]:
        site = read.act.via.site
        if read.act.helper or site.scope.is_unconditional:
            continue
        for tested in reads[reads.index(same[0]) : reads.index(read)]:
            is_later = isinstance(ours := read.slot, int) and tested.slot in range(ours + 1, 256)
            if is_later and tested.model.takes == "any" and _comes_after(read, tested):
                lua_type = _neglected_case(result, tested, site.scope, reads)
                if lua_type not in _FLAGS and read.model.takes in ("any", lua_type):
                    yield WrongSubject(scene_on(read.trail, read.act), tested, read, lua_type)
                    break


def _neglected_case(
    result: Trial, tested: ArgumentRead, scope: Scope, reads: list[ArgumentRead]
) -> str:
    """The type of the case around a scope, if it alone makes no use of the value that is tested."""
    sites = [each.act.via.site for each in reads if each.value is tested.value]
    sites += [use for site in sites for use in destinations.mentions(destinations.place_of(site))]
    for branch in walk.branches(reach.body_of(result.function).block):
        if branch.is_if or not any(_is_in_header(site, branch) for site in sites):
            continue
        idle = [arm for arm in branch.arms if not _uses(arm, sites)]
        for arm in idle if len(idle) < len(branch.arms) else ():
            if arm.site.scope.encloses(scope):
                return _type_of_case(arm)
    return ""


def _is_in_header(site: Site, switch: Branch) -> bool:
    return bool(switch.arms) and switch.site.start <= site.start < switch.arms[0].site.start


def _uses(arm: Arm, sites: list[Site]) -> bool:
    """Whether a case has one of these in it, or mentions the variable of its type switch."""
    scope = arm.site.scope
    aliases = (
        v for v in scope.names.values() if isinstance(v, Variable) and v.start == arm.site.start
    )
    return any(scope.encloses(site.scope) for site in sites) or any(
        map(destinations.mentions, aliases)
    )


def _type_of_case(arm: Arm) -> str:
    number = None
    match arm.condition:
        case Operation(operator="is", target=target):
            number = boxes.type_number(target)
        case Comparison(right=Foreign() as constant) if constant.qualified in CONSTANTS:
            value, of = CONSTANTS[constant.qualified]
            number = value if of == "lua.LValueType" else None
    return list(LUA_TYPES)[number] if number is not None and number < len(LUA_TYPES) else ""
