"""Findings and verdicts against known answers."""

import re
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from fnmatch import fnmatch
from itertools import pairwise
from pathlib import Path

from .command import check, report, within
from .corpus import ROOT, export, projects, table
from .figures import Figure, none_of, note, share
from .syntax import callbacks, lines_of

COUNT_RULE = re.compile(r"return|negative-return|yield-not-returned|declared-count")
ASIDE = {"captured-state", "push-go-nil"}  # true or false whatever the counts are
FIX_SIDES = (
    ("parent_commit", "start_line", "end_line"),
    ("fix_commit", "fixed_start_line", "fixed_end_line"),
)


def side(rule):
    return "callback" if COUNT_RULE.match(rule) or rule in ASIDE else "caller"


def caught_and_false(tally, goal):
    """The figures of a tally of (side or "clean", right)."""
    for kind in ("callback", "caller"):
        whole = tally[kind, True] + tally[kind, False]
        yield share(f"Faults caught, {kind} side", tally[kind, True], whole, goal)
    alarms = tally["clean", False]
    yield none_of("False alarms on correct functions", alarms, alarms + tally["clean", True])


def cases():
    """Each declaration in tests/cases gets exactly the rules that its marks name."""
    tally = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        tree = shutil.copytree(ROOT / "tests/cases", Path(scratch, "cases"))
        found = check(tree)
        for file in sorted(tree.rglob("*.go")):
            path = file.relative_to(tree).as_posix()
            lines = file.read_text(encoding="utf-8").split("\n")
            starts = [i for i, line in enumerate(lines) if re.match(r"func |var \w+ = ", line)]
            for start, end in pairwise([*starts, len(lines)]):
                want = set(re.findall(r"// want (\S+)", "\n".join(lines[start:end])))
                got = within(found, path, start + 1, end)
                matches = [(g, w) for g in got for w in want if fnmatch(g, w)]
                right = got == {g for g, _ in matches} and want == {w for _, w in matches}
                tally[side(min(want)) if want else "clean", right] += 1
                if not right:
                    note(f"{path}:{start + 1}: want {sorted(want)}, got {sorted(got)}")
    return caught_and_false(tally, goal=1)


def labels():
    """Labelled faults in the corpus are reported, and labelled correct code is not."""
    tally, rows, others = Counter(), table("labels"), 0
    for repo, tree in projects():
        found = check(tree)
        unlabelled = set(found)
        for row in (row for row in rows if row["repo"] == repo):
            place = row["path"], row["start_line"], row["end_line"]
            got, faulty = within(found, *place), row["label"] != "clean"
            unlabelled -= {f for f in found if within([f], *place)}
            if row["label"] in ASIDE:
                right = row["label"] in got
            else:
                right = any(side(rule) == row["side"] for rule in got - ASIDE) == faulty
            tally[row["side"] if faulty else "clean", right] += 1
            if not right:
                note(f"{repo} {row['path']}:{row['start_line']}: {row['label']}, got {sorted(got)}")
        for f in sorted(unlabelled):
            note(f"unlabelled: {repo} {f.path}:{f.line}: {f.rule}")
        others += len(unlabelled)
    yield from caught_and_false(tally, goal=0.9)
    yield Figure("Findings in functions with no label", f"{others:,}")


def fixes():
    """A fault that a maintainer fixed is reported before the fix and not after it."""
    rows, caught = table("fixes"), 0
    for row in rows:
        before, after = (rules_at(row, *columns) for columns in FIX_SIDES)
        if before and not (after and row["clean_after"] == "yes"):
            caught += 1
        else:
            place = f"{row['repo']}@{row['parent_commit'][:12]} {row['path']}:{row['start_line']}"
            note(f"{place}: {row['kind']}, before {sorted(before)}, after {sorted(after)}")
    yield share("Fixed faults caught", caught, len(rows), goal=0.85)


def rules_at(row, commit, first, last):
    found = check(export(row["repo"], row[commit]), row["path"])
    return within(found, row["path"], row[first], row[last]) - ASIDE


def decided():
    """The share of the corpus's callbacks that get a verdict."""
    shares, tally = [], Counter()
    for repo, tree in projects():
        listed = report(tree, "--callbacks")["callbacks"]
        entries = {(entry["path"], entry["line"]): entry for entry in listed}
        seen = Counter()
        for path, node in callbacks(tree):
            line = lines_of(node)[0]
            entry = entries.get((path, line), {"verdict": "undecided", "reason": "not listed"})
            seen[entry["verdict"]] += 1
            if entry["verdict"] == "undecided":
                note(f"{repo} {path}:{line}: {entry['reason']}")
        tally += seen
        if seen:
            shares.append(1 - seen["undecided"] / seen.total())
    mean, assumed = statistics.mean(shares), tally["assumed"] / tally.total()
    yield Figure("Callbacks decided, mean of projects", f"{mean:.2%}", "at least 99%", mean >= 0.99)
    yield Figure("Callbacks merely `assumed`", f"{assumed:.2%}", "under 5%", assumed < 0.05)
    yield Figure("Verdicts", ", ".join(f"{n:,} {verdict}" for verdict, n in tally.most_common()))


def vm():
    """Generated programs, judged by GopherLua itself. Needs Go."""
    from tests.vm.campaign import GENERATORS, PROGRAMS, SEED, run_campaign
    from tests.vm.compare import DISAGREEMENTS

    if not shutil.which("go"):
        sys.exit("go is not on PATH")
    for kind in GENERATORS:
        tally = Counter(trial.outcome for trial in run_campaign(kind, SEED, PROGRAMS))
        disagreements = sum(tally[outcome] for outcome in DISAGREEMENTS)
        yield none_of(f"Disagreements on {kind}", disagreements, tally.total())
        yield Figure("Outcomes", ", ".join(f"{n:,} {name}" for name, n in tally.most_common()))
