"""What only saves time must change no result."""

import difflib
import os

from .command import run_json, run_once
from .corpus import projects
from .figures import none_of, note

# A listing makes the analysis look closer, so only the plain run has the verdicts of a cheap pass.
RUNS = {
    "findings or closing line": ["--select", "all"],
    "list of callbacks": ["--callbacks"],
    "list of callers": ["--callers"],
}


def sifts():
    """The corpus gives the same findings and verdicts with PUSHCHECK_NO_SIFTS=1 as without."""
    chosen = list(projects())
    for what, flags in RUNS.items():
        differing = 0
        for repo, tree in chosen:
            sifted, unsifted = lines(run_once(tree, *flags)), lines(without_sifts(tree, flags))
            differing += sifted != unsifted
            names = f"{repo}, {what}", "with PUSHCHECK_NO_SIFTS=1"
            for line in difflib.unified_diff(sifted, unsifted, *names, lineterm=""):
                note(line)
        yield none_of(f"Projects that differ in their {what}", differing, len(chosen))


def without_sifts(tree, flags):
    return run_json(tree, *flags, env=os.environ | {"PUSHCHECK_NO_SIFTS": "1"})


def lines(done):
    return (done.stdout + done.stderr).decode().splitlines()
