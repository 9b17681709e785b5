"""How much code gets a verdict."""

import statistics
from collections import Counter

from .command import report_once
from .corpus import projects
from .figures import Figure, counts, note, share
from .syntax import callbacks, lines_of

CALLBACKS_GOAL, CALLERS_GOAL = 0.99, 0.95
UNLISTED = {"verdict": "undecided", "reason": "not listed"}


def decided(chosen=None):
    """The shares of callbacks and of callers that are not `undecided`."""
    by_project, of_callers = [], Counter()
    for repo, tree in projects() if chosen is None else chosen:
        by_project.append(tally(repo, list(listed_callbacks(tree))))
        of_callers += tally(repo, report_once(tree, "--callers")["callers"])
    if shares := [1 - each["undecided"] / each.total() for each in by_project if each]:
        mean, target = statistics.mean(shares), f"at least {CALLBACKS_GOAL:.0%}"
        met = mean >= CALLBACKS_GOAL
        yield Figure("Callbacks decided, mean of projects", f"{mean:.2%}", target, met)
        yield Figure("Verdicts of callbacks", counts(sum(by_project, Counter())))
    if whole := of_callers.total():
        yield share("Callers decided", whole - of_callers["undecided"], whole, CALLERS_GOAL)
        yield Figure("Verdicts of callers", counts(of_callers))


def listed_callbacks(tree):
    """An entry for every function with a callback's signature, even one that the listing lacks."""
    entries = report_once(tree, "--callbacks")["callbacks"]
    listed = {(entry["path"], entry["line"]): entry for entry in entries}
    for path, node in callbacks(tree):
        line = lines_of(node)[0]
        yield listed.get((path, line), {"path": path, "line": line} | UNLISTED)


def tally(repo, entries):
    for entry in entries:
        if entry["verdict"] == "undecided":
            note(f"{repo} {entry['path']}:{entry['line']}: {entry['reason']}")
    return Counter(entry["verdict"] for entry in entries)
