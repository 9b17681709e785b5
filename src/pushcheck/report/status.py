"""What a run says on standard error, whatever its format."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from pushcheck.model import Verdict
from pushcheck.report.places import Places, in_source_order, worst_first
from pushcheck.report.run import Run
from pushcheck.report.terminal import paint, printable
from pushcheck.report.words import counted, joined
from pushcheck.rules.catalog import LEVELS


def problems(run: Run) -> str:
    places = Places(run.cwd, run.read)
    lines = []
    for span, message, internal in in_source_order(run.problems):
        level = "error" if internal else "warning"
        lines.append(f"{paint(level, level, run.color)}: {printable(message)}")
        lines.append(f"{paint('  -->', 'aside', run.color)} {places.of(span)}")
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
        _verdicts(run),
        ", ".join(phrase for phrase, number in left_out.items() if number),
        f"{counted(len(run.problems), 'place')} not checked" if run.problems else "",
    )
    return "; ".join(filter(None, parts))


def advice(run: Run) -> Iterator[str]:
    if not (run.fails and run.findings):
        return
    rule = worst_first(run.findings)[0].rule
    remedies = {
        "read the rule": f"pushcheck --explain {rule}",
        "silence one finding": f"//pushcheck:ignore {rule} REASON",
        "accept old findings": "pushcheck --write-baseline FILE, then --baseline FILE",
    }
    if fixable := sum(finding.safe for finding in run.findings):
        remedies = {f"fix {counted(fixable, 'finding')}": "pushcheck --fix"} | remedies
    for aim, how in remedies.items():
        yield f"  to {aim + ':':<21}{how}"


def _findings(run: Run) -> str:
    noun = "new finding" if run.old or run.baselined else "finding"
    if not run.findings:
        return f"No {noun}s"
    levels = Counter[str](finding.level for finding in run.findings)
    split = ", ".join(counted(levels[level], level) for level in LEVELS if levels[level])
    return f"{counted(len(run.findings), noun)}: {split}"


def _verdicts(run: Run) -> str:
    verdicts = Counter(c.verdict for c in run.callbacks if c.verdict != "not-a-callback")
    if not verdicts:
        return "no callbacks"
    split = ", ".join(f"{verdicts[name]} {name}" for name in get_args(Verdict) if verdicts[name])
    return f"{counted(verdicts.total(), 'callback')}: {split}"
