"""Wall time beside the peers."""

import sys

from .command import median_seconds, seconds
from .corpus import HERE, project, table
from .figures import Figure, duration

FLOOR = [sys.executable, HERE / "peers/floor.py"]
PEERS = {
    "floor": FLOOR,
    "ast-grep": [
        *("ast-grep", "scan", "--format", "sarif", "--globs", "!vendor", "--globs", "!testdata"),
        *("--rule", HERE / "peers/ast-grep.yml"),
    ],
    "semgrep": [
        *("semgrep", "scan", "--quiet", "--sarif", "--metrics", "off", "--disable-version-check"),
        *("--config", HERE / "peers/semgrep.yml"),
    ],
}


def speed():
    """Wall time beside a peer: text for one file, SARIF for a project."""
    for row in table("speed"):
        tree, target, against = project(row["repo"]), row["target"], row["against"]
        ours = (
            ["pushcheck", "--format", "sarif", target] if target == "." else ["pushcheck", target]
        )
        theirs = [*PEERS[against], target]
        if against == "semgrep":  # it takes seconds, so noise matters little
            times = *median_seconds([ours], tree), min(seconds(theirs, tree) for _ in range(2))
        else:
            times = median_seconds([ours, theirs], tree)
        what = row["repo"] if target == "." else f"{row['repo']} `{target}`"
        yield beside(what, *times, against, float(row["at_most"]), row["aim"].strip("-"))


def beside(what, ours, theirs, peer, at_most=None, aim=None):
    """A run fails above `at_most`. The `aim` is only shown."""
    result = f"{duration(ours)}, {ours / theirs:.2f}x {peer} ({duration(theirs)})"
    if at_most is None:
        return Figure(what, result)
    target = f"at most {at_most:g}x" + (f"; the aim is {aim}x" if aim else "")
    return Figure(what, result, target, ours <= at_most * theirs)
