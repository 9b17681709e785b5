"""Findings and verdicts against known answers."""

import re
import shutil
import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

from .command import check, check_once, within
from .corpus import ROOT, export, projects, table
from .figures import Figure, none_of, note, share
from .rules import NOT_OF_COUNTS, SIDES, side

LABEL_GOALS = {"callback": 0.96, "caller": 0.94, "value": 0.85}
FIXES_GOAL = 0.85
FIX_SIDES = (
    ("parent_commit", "start_line", "end_line"),
    ("fix_commit", "fixed_start_line", "fixed_end_line"),
)


def caught_and_false(tally, goals):
    """The figures of a tally of (side or "clean", right)."""
    for kind, goal in goals.items():
        if whole := tally[kind, True] + tally[kind, False]:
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
                marks = re.findall(r"(?m)// (?:want|miss) ([a-z -]+)$", "\n".join(lines[start:end]))
                want, got = set(" ".join(marks).split()), within(found, path, start + 1, end)
                right = got == want
                tally[side(min(want)) if want else "clean", right] += 1
                if not right:
                    note(f"{path}:{start + 1}: want {sorted(want)}, got {sorted(got)}")
    return caught_and_false(tally, dict.fromkeys(SIDES, 1))


def labels():
    """Labelled faults in the corpus are reported, and labelled correct code is not."""
    tally, rows, others = Counter(), table("labels"), 0
    for repo, tree in projects():
        found = check_once(tree)
        unlabelled = set(found)
        for row in (row for row in rows if row["repo"] == repo):
            place = row["path"], row["start_line"], row["end_line"]
            got, faulty = within(found, *place), row["label"] != "clean"
            unlabelled -= {f for f in found if within([f], *place)}
            if row["label"] in NOT_OF_COUNTS:
                kind, right = side(row["label"]), row["label"] in got
            else:
                kind = row["side"]
                right = any(side(rule) == kind for rule in got - NOT_OF_COUNTS) == faulty
            tally[kind if faulty else "clean", right] += 1
            if not right:
                note(f"{repo} {row['path']}:{row['start_line']}: {row['label']}, got {sorted(got)}")
        for f in sorted(unlabelled):
            note(f"unlabelled: {repo} {f.path}:{f.line}: {f.rule}")
        others += len(unlabelled)
    yield from caught_and_false(tally, LABEL_GOALS)
    yield Figure("Findings in functions with no label", f"{others:,}")


def fixes():
    """A fault that a maintainer fixed is reported before the fix and not after it."""
    whole, caught = Counter(), Counter()
    for row in table("fixes"):
        before, after = (rules_at(row, *columns) for columns in FIX_SIDES)
        kind = "values" if row["kind"] in NOT_OF_COUNTS else "counts"
        whole[kind] += 1
        if before and not (after and row["clean_after"] == "yes"):
            caught[kind] += 1
        else:
            place = f"{row['repo']}@{row['parent_commit'][:12]} {row['path']}:{row['start_line']}"
            note(f"{place}: {row['kind']}, before {sorted(before)}, after {sorted(after)}")
    for kind in sorted(whole):
        yield share(f"Fixed faults caught, wrong {kind}", caught[kind], whole[kind], FIXES_GOAL)


def rules_at(row, commit, first, last):
    """Only those that could be about the fault of this row."""
    found = check(export(row["repo"], row[commit]), row["path"])
    rules = within(found, row["path"], row[first], row[last])
    return rules & {row["kind"]} if row["kind"] in NOT_OF_COUNTS else rules - NOT_OF_COUNTS
