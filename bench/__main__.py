"""Measure pushcheck. Figures go to standard output, as Markdown; each miss to standard error.

Exit status 1 means that a figure misses its target. Set CLONES to a folder of OWNER+NAME clones
to read the corpus from there and not from GitHub. Set REPOS to a regular expression to measure only
the projects whose OWNER/NAME it matches; `workflows` and `server` always use their own.
"""

import argparse
import os
import platform
import sys

from . import (
    accuracy,
    layout,
    mutants,
    server,
    sifts,
    slowest,
    speed,
    stress,
    sweep,
    unseen,
    verdicts,
    vm,
    waits,
    workflows,
)
from .command import RunError
from .figures import Figure, note

MEASURES = {
    measure.__name__: measure
    for measure in (
        *(accuracy.cases, accuracy.labels, accuracy.fixes, mutants.mutants, mutants.callers),
        *(
            verdicts.decided,
            unseen.unseen,
            layout.layout,
            sifts.sifts,
            vm.vm,
            vm.hosts,
            sweep.sweep,
        ),
        *(speed.speed, workflows.workflows, server.server, waits.waits, slowest.slowest),
        *(stress.scaling, stress.memory, stress.limits),
    )
}


def parse_arguments():
    listing = "\n".join(f"  {name:10} {measure.__doc__}" for name, measure in MEASURES.items())
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description=__doc__,
        epilog=f"measures:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help="default: all")
    names = parser.parse_args().measures
    if unknown := set(names) - MEASURES.keys():
        parser.error(f"no measure {min(unknown)}: choose from {', '.join(MEASURES)}")
    return names or MEASURES


def figures_of(name):
    """A run that fails ends its measure, and not the others."""
    try:
        yield from MEASURES[name]()
    except RunError as error:
        note(error)
        yield Figure("A run failed", "see standard error", "none", met=False)


def main():
    names, missed = parse_arguments(), False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or an editable install compiles on every run
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}.")
    if pattern := os.environ.get("REPOS"):
        print(f"Only the projects that match `{pattern}`.")
    for name in names:
        figures = list(figures_of(name))
        print(f"\n| `{name}` | Result | Target |\n|---|---|---|")
        for what, result, target, met in figures:
            print(f"| {what} | {result} | {target}{'' if met else ' **(missed)**'} |", flush=True)
            missed = missed or not met
    return missed


if __name__ == "__main__":
    sys.exit(main())
