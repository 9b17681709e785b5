"""How time and memory grow with the input."""

import tempfile
from collections import Counter
from contextlib import contextmanager

from .command import check, cost, median_seconds, report
from .corpus import projects
from .figures import Figure, duration, note
from .synthetic import EXTREMES, GROWING, of_size, write_module

MOST_GROWTH = 12
MOST_MEGABYTES = 300
MOST_SECONDS = 5
NEAR_THE_SIZE_LIMIT = 4_000_000
SERIAL = ["pushcheck", "--jobs", "1"]


@contextmanager
def module(files):
    with tempfile.TemporaryDirectory() as tree:
        write_module(tree, files)
        yield tree


def finds_only_the_fault(tree):
    return [(f.path, f.rule) for f in check(tree)] == [("fault.go", "return-too-low")]


def verdicts(tree):
    """Of all but the planted fault. A file that is passed over shows as a problem."""
    listed = report(tree, "--callbacks")["callbacks"]
    return Counter(entry["verdict"] for entry in listed if entry["path"] != "fault.go")


def scaling():
    """The time for ten times the files, callbacks, branches or call depth, with --jobs 1."""
    with module({}) as tree:
        [start_up] = median_seconds([SERIAL], tree)
    for what, (size, make) in GROWING.items():
        times, right = [], True
        for files in (make(size), make(10 * size)):
            with module(files) as tree:
                times += median_seconds([SERIAL], tree, turns=3)
                right = right and finds_only_the_fault(tree) and set(verdicts(tree)) == {"balanced"}
        small, large = times
        growth, net = large / small, (large - start_up) / (small - start_up)
        result = (
            f"{duration(small)} to {duration(large)}: {growth:.1f}x, or {net:.1f}x less start-up"
        )
        yield Figure(
            f"{size} to {10 * size:,} {what}",
            result if right else f"{result}, but a verdict is wrong or undecided",
            f"at most {MOST_GROWTH}x",
            right and growth <= MOST_GROWTH,
        )


def memory():
    """The highest peak of resident memory on any corpus project."""
    sarif = ["--format", "sarif"]
    trees = dict(projects())
    alone = {repo: cost([*SERIAL, *sarif], trees[repo]).megabytes for repo in trees}
    shared = {}
    for repo in sorted(alone, key=alone.get, reverse=True):
        if alone[repo] > max(shared.values(), default=0):  # a share takes no more than the whole
            shared[repo] = cost(["pushcheck", *sarif], trees[repo]).megabytes
    for what, peaks in (
        ("Largest process, with `--jobs 1`", alone),
        ("Largest process, by default", shared),
    ):
        peak, repo = max(zip(peaks.values(), peaks, strict=True), default=(0, "no project"))
        target = f"under {MOST_MEGABYTES} MB"
        yield Figure(what, f"{peak:.0f} MB ({repo})", target, peak < MOST_MEGABYTES)


def limits():
    """Extreme inputs get a quick answer, and hide no fault beside them."""
    target = f"under {MOST_SECONDS} s and {MOST_MEGABYTES} MB"
    for what, make in EXTREMES.items():
        with module(make()) as tree:
            taken, peak = cost(SERIAL, tree)
            if peak == float("inf"):
                yield Figure(what, "fails, or runs away", target, met=False)
                continue
            problems = report(tree)["problems"]
            answer = ", ".join(verdicts(tree)) or ("named in a warning" if problems else "")
            right = bool(answer) and finds_only_the_fault(tree)
        if not right:
            note(f"{what}: a wrong finding, a lost one, or no word on the input")
        met = right and taken < MOST_SECONDS and peak < MOST_MEGABYTES
        yield Figure(what, f"{answer}; {duration(taken)}, {peak:.0f} MB", target, met)
    with module(of_size(NEAR_THE_SIZE_LIMIT)) as tree:
        taken, peak = cost(SERIAL, tree)
    what = "4 MB of nothing but callbacks, just within the limit"
    yield Figure(what, f"{duration(taken)}, {peak:.0f} MB")
