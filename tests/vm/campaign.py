"""Generate programs, run each on the VM on every input, and compare that with pushcheck.

Disagreements are shrunk and printed, a few of each kind first. Exit status 1 means there are some.
Program N of a seed is the same in every run, so this shows luaCallback7 as it was generated:

    python -m tests.vm.campaign --kind callbacks --only 7
"""

import argparse
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, zip_longest

from .callbacks import generate_callback
from .callers import generate_caller
from .compare import DISAGREEMENTS, OUTCOMES, Trial, shortest_first
from .engine import check_programs
from .machine import observe, observe_valid
from .shrink import shrink

GENERATORS = {"callbacks": generate_callback, "callers": generate_caller}
PROGRAMS, SEED = 20000, 1
BATCH = 1000
SHRINKING_BATCH = 10


def run_batch(kind, seed, numbers):
    programs = [GENERATORS[kind](seed, number) for number in numbers]
    return list(map(Trial, programs, observe(programs), check_programs(programs)))


def run_campaign(kind, seed, programs, jobs=None):
    with ProcessPoolExecutor(jobs) as pool:
        batches = in_batches(range(programs), BATCH)
        for done, trials in enumerate(pool.map(partial(run_batch, kind, seed), batches), 1):
            print(f"{kind}: batch {done} of {len(batches)}", file=sys.stderr)
            yield from trials


def try_valid(programs):
    seen = observe_valid(programs)
    return list(map(Trial, seen, seen.values(), check_programs(list(seen))))


def shrink_batch(trials):
    return shrink(trials, try_valid)


def in_batches(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]


def kinds_in_turn(trials):
    """The first of each kind, then the second of each, so that a common kind hides no rare one."""
    kinds = {}
    for trial in trials:
        kinds.setdefault(trial.kind, []).append(trial)
    return [trial for trial in chain(*zip_longest(*kinds.values())) if trial]


def distinct(trials):
    """Many programs shrink to the same one, but for the numbers in its names."""
    seen = set()
    for trial in trials:
        if (text := re.sub(r"(?<=[a-z])\d+", "", trial.program.declarations)) not in seen:
            seen.add(text)
            yield trial


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add(
        "--programs",
        type=int,
        default=PROGRAMS,
        help="how many of each kind (default: %(default)s)",
    )
    add("--seed", type=int, default=SEED, help="the tests use 0 (default: %(default)s)")
    add("--kind", choices=GENERATORS, help="only this kind")
    add("--only", type=int, metavar="N", help="print program N, whatever its outcome")
    add(
        "--print", nargs="+", choices=OUTCOMES, default=DISAGREEMENTS, help="these outcomes instead"
    )
    add("--most", type=int, default=100, help="how many to print (default: %(default)s)")
    add("--whole", action="store_true", help="print them without shrinking")
    add("--jobs", type=int, help="how many processes")
    return parser.parse_args()


def main():
    options = parse_arguments()
    tallies = {kind: Counter() for kind in GENERATORS if options.kind in (None, kind)}
    if options.only is not None:
        trials = [run_batch(kind, options.seed, [options.only])[0] for kind in tallies]
        print(*(trial.describe() for trial in trials), sep="\n")
        return any(trial.outcome in DISAGREEMENTS for trial in trials)
    shown = []
    for kind, tally in tallies.items():
        for trial in run_campaign(kind, options.seed, options.programs, options.jobs):
            tally[trial.outcome] += 1
            if trial.outcome in options.print:
                shown.append(trial)
    shown = kinds_in_turn(shortest_first(shown, options.print))[: options.most]
    with ProcessPoolExecutor(options.jobs) as pool:
        if not options.whole:
            shown = chain.from_iterable(pool.map(shrink_batch, in_batches(shown, SHRINKING_BATCH)))
        for trial in distinct(shown):
            print(trial.describe(), flush=True)
    for kind, tally in tallies.items():
        print(f"{kind}:", ", ".join(f"{count} {name}" for name, count in tally.most_common()))
    return any(tally[outcome] for tally in tallies.values() for outcome in DISAGREEMENTS)


if __name__ == "__main__":
    sys.exit(main())
