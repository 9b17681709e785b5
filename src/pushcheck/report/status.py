"""What a run says on standard error, whatever its format."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from pushcheck.filter.selection import level_of
from pushcheck.model import Callback, Caller, CallerVerdict, Verdict
from pushcheck.report.places import Places, in_source_order, worst_first
from pushcheck.report.run import Run
from pushcheck.report.terminal import paint, printable
from pushcheck.report.words import counted, joined
from pushcheck.rules.catalog import LEVELS

FEWEST_TO_TURN_OFF = 5  # fewer findings of one rule are better fixed


def problems(run: Run, *, on_one_line: bool) -> str:
    places = Places(run.cwd, run.read)
    lines = []
    for span, message, internal in in_source_order(run.problems):
        level = "error" if internal else "warning"
        said = f"{paint(level, level, run.color)}: {printable(message)}"
        if on_one_line:
            lines.append(f"{places.of(span)}: {said}")
        else:
            lines += (said, f"{paint('  -->', 'aside', run.color)} {places.of(span)}")
    return joined(lines)


def closing(run: Run) -> str:
    return joined([paint(tally(run), "strong", run.color), *advice(run)])


def tally(run: Run) -> str:
    """The closing line: findings, verdicts, and what was left out."""
    left_out = {
        f"{run.fixed} fixed": run.fixed,
        f"{len(run.old)} not new": len(run.old),
        f"{run.suppressed} suppressed": run.suppressed,
        f"{run.baselined} baselined": run.baselined,
        counted(run.stale, "stale baseline entry", "stale baseline entries"): run.stale,
    }
    parts = (
        _findings(run),
        _split(_by_verdict(run.callbacks, Verdict), "callback") or "no callbacks",
        _split(_by_verdict(run.callers, CallerVerdict), "caller"),
        ", ".join(phrase for phrase, number in left_out.items() if number),
        f"{counted(len(run.problems), 'place')} not checked" if run.problems else "",
        _split(dict(sorted(run.passed_over.items())), "file", " with Lua code passed over"),
    )
    return "; ".join(filter(None, parts))


def advice(run: Run) -> Iterator[str]:
    if run.fails and run.findings:
        yield from _ways_forward(run)
    for rule, number in Counter(finding.rule for finding in run.findings).most_common(1):
        if number >= FEWEST_TO_TURN_OFF and 2 * number > len(run.findings):
            yield f"  {rule} gives {number} of the {len(run.findings)} findings"
            yield _hint(
                "turn it off", f'--ignore {rule}, or ignore = ["{rule}"] in .pushcheck.toml'
            )


def _ways_forward(run: Run) -> Iterator[str]:
    rule = worst_first(run.findings)[0].rule
    remedies = {
        "read the rule": f"pushcheck --explain {rule}",
        "silence one finding": f"//pushcheck:ignore {rule} REASON",
        "accept old findings": "pushcheck --write-baseline FILE, then --baseline FILE",
    }
    if fixable := sum(finding.safe for finding in run.findings):
        remedies = {f"fix {counted(fixable, 'finding')}": "pushcheck --fix"} | remedies
    for aim, how in remedies.items():
        yield _hint(aim, how)


def _hint(aim: str, how: str) -> str:
    return f"  to {aim + ':':<20} {how}"


def _findings(run: Run) -> str:
    noun = "new finding" if run.old or run.baselined else "finding"
    if not run.findings:
        return f"No {noun}s"
    levels = Counter[str](level_of(finding) for finding in run.findings)
    split = ", ".join(counted(levels[level], level) for level in LEVELS if levels[level])
    return f"{counted(len(run.findings), noun)}: {split}"


def _by_verdict(functions: Iterable[Callback | Caller], verdicts: object) -> dict[str, int]:
    """In the order of the `Literal` that lists the verdicts."""
    numbers = Counter(function.verdict for function in functions)
    return {name: numbers[name] for name in get_args(verdicts) if name != "not-a-callback"}


def _split(numbers: Mapping[str, int], noun: str, after_noun: str = "") -> str:
    """A total and its parts, or nothing if it is 0."""
    parts = ", ".join(f"{number} {name}" for name, number in numbers.items() if number)
    return parts and f"{counted(sum(numbers.values()), noun)}{after_noun}: {parts}"
