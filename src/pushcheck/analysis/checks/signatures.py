"""A callback's signature as a Lua programmer would write it: `(string, number?) -> table`."""

from pushcheck.analysis import reach
from pushcheck.analysis.checks.counts import Tally
from pushcheck.analysis.checks.trials import Trial, attempt, trial
from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.stack import Slots
from pushcheck.analysis.interpreter import boxes
from pushcheck.analysis.interpreter.events import ArgumentRead
from pushcheck.analysis.interpreter.run import Context, Precision
from pushcheck.go.scope import Function

_ANY, _ANY_NUMBER = "any", "..."
_MOST_VALUES = 32
_EACH_PUSH = Precision(2, keeps_pushes=True, steps=1500)


def signature(context: Context, function: Function) -> str:
    """Without the name. `|` parts the lists of results that it may give, with failures last."""
    result = context.once(trial, function, True)
    if result.failure:
        return f"({_ANY_NUMBER}) -> {_ANY_NUMBER}"
    lists = _result_lists(result)
    if any(_ANY in each for each in lists):  # a join may have hidden the types
        closer = attempt(context, function, True, _EACH_PUSH)
        lists = lists if closer.failure else _result_lists(closer)
    results = " | ".join(", ".join(each) or "()" for each in lists)
    arguments = f"({', '.join(_arguments(result))})"
    return f"{arguments} -> {results}" if any(lists) else arguments


def _arguments(result: Trial) -> list[str]:
    own = [each for each in result.observed(ArgumentRead) if each.key is result.own]
    # The first turn of a loop reads at a known index too.
    varying = {e.act for e in own if not (isinstance(e.slot, int) and e.slot <= _MOST_VALUES)}
    reads: dict[int, list[ArgumentRead]] = {}
    for read in own:
        if isinstance(read.slot, int) and read.act not in varying:
            reads.setdefault(read.slot, []).append(read)
    has_more = bool(varying) or any(each.delegate for each in result.tallies)
    successes = [each for each in result.tallies if not _is_failure(_results(each))]
    slots = range(1, max(reads, default=0) + 1)
    return [*(_argument(reads.get(at, []), successes) for at in slots), *[_ANY_NUMBER] * has_more]


def _argument(reads: list[ArgumentRead], successes: list[Tally]) -> str:
    certain = [each for each in reads if _is_certain(each, successes)]
    typed = [each for each in reads if each.model.takes not in ("", _ANY)]
    if required := [each for each in typed if each in certain and each.model.effect != "optional"]:
        return required[0].model.takes
    names = list(dict.fromkeys(each.model.takes for each in typed))
    is_optional = any(each.model.effect == "optional" for each in typed)
    # What is first taken as it is may have types that are never read by their name.
    if not names or (not is_optional and any(each not in typed for each in reads)):
        return _ANY
    return "|".join(names) + "?"


def _is_certain(read: ArgumentRead, successes: list[Tally]) -> bool:
    """Whether every call that succeeds makes it. A helper may first look whether it is there."""
    helper = read.act.helper
    if helper and read.model.effect != "get" and reach.has_effect(helper, "get_top"):
        return False
    return all(each.exit.state.trail.follows(read.trail) for each in successes)


def _result_lists(result: Trial) -> list[tuple[str, ...]]:
    lists = dict.fromkeys(map(_results, result.tallies))
    return sorted(lists, key=lambda each: (_is_failure(each), each in ((), ("nil",))))


def _is_failure(results: tuple[str, ...]) -> bool:
    return len(results) > 1 and results[0] == "nil"


def _results(tally: Tally) -> tuple[str, ...]:
    count = tally.returned
    if not isinstance(count, int) or not 0 <= count <= _MOST_VALUES:
        return (_ANY_NUMBER,)
    _, returned = tally.stack.popped(count, Facts(tally.exit.state.facts))
    if tally.doubt or any(each.size != 1 for each in returned):
        return (_ANY,) * count
    names = list(map(_type_of, returned))
    return (*[_ANY] * (count - len(names)), *names)


def _type_of(slots: Slots) -> str:
    if slots.origin == "filler":
        return "nil"
    return (not slots.is_vague and (slots.lua_type or boxes.lua_type_of(slots.value))) or _ANY
