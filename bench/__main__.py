"""Measure pushcheck. Figures go to standard output, as Markdown; each miss to standard error.

Exit status 1 means that a figure misses its target. Set CLONES to a folder of OWNER+NAME clones
to read the corpus from there and not from GitHub.
"""

import argparse
import os
import platform
import sys

from . import accuracy, mutants, speed, stress, sweep, workflows

MEASURES = {
    measure.__name__: measure
    for measure in (
        *(accuracy.cases, accuracy.labels, accuracy.fixes, mutants.mutants, accuracy.decided),
        *(accuracy.vm, sweep.sweep),
        *(speed.speed, workflows.workflows, stress.scaling, stress.memory, stress.limits),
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


def main():
    names, missed = parse_arguments(), False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or an editable install compiles on every run
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}.")
    for name in names:
        figures = list(MEASURES[name]())
        print(f"\n| `{name}` | Result | Target |\n|---|---|---|")
        for what, result, target, met in figures:
            print(f"| {what} | {result} | {target}{'' if met else ' **(missed)**'} |", flush=True)
            missed = missed or not met
    return missed


if __name__ == "__main__":
    sys.exit(main())
