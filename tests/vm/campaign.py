"""Generate programs, run each on the VM on every input, and compare that with pushcheck.

Each is checked twice, with and without PUSHCHECK_NO_SIFTS=1, and the two reports must be equal.
Disagreements are shrunk and printed, a few of each kind first. Exit status 1 means there are some.
Program N of a seed is the same in every run, so this shows luaCallback7 as it was generated:

    python -m tests.vm.campaign --kind callbacks --only 7
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, zip_longest

from .callbacks import generate_callback
from .callers import generate_caller
from .compare import DISAGREEMENTS, OUTCOMES, Trial, shortest_first
from .engine import check_both_ways, save_functions, save_hosts
from .hosts import generate_host, observe_hosts, shrink_hosts
from .machine import observe, observe_valid
from .shrink import shrink

GENERATORS = {"callbacks": generate_callback, "callers": generate_caller}  # of single functions
KINDS = {**GENERATORS, "hosts": generate_host}
PROGRAMS, HOSTS = 20000, 2000
BATCH = {"callbacks": 1000, "callers": 1000, "hosts": 250}
SEED = 1
SHRINKING_BATCH = 10


def judge(kind, programs, seen, compare_sifts):
    save = save_hosts if kind == "hosts" else save_functions
    reports = check_both_ways(save, programs, compare_sifts)
    return [Trial(p, s, *both) for p, s, both in zip(programs, seen, reports, strict=True)]


def try_programs(kind, programs, compare_sifts=True):
    seen = observe_hosts(programs) if kind == "hosts" else observe(programs)
    return judge(kind, programs, seen, compare_sifts)


def run_batch(kind, seed, numbers, compare_sifts=True):
    return try_programs(kind, [KINDS[kind](seed, number) for number in numbers], compare_sifts)


def run_campaign(kind, seed, programs, jobs=None, compare_sifts=True, showing=None):
    """With `showing`, it runs only those of the programs that show that construct."""
    generate = partial(KINDS[kind], seed)
    numbers = [n for n in range(programs) if not showing or showing in generate(n).constructs]
    run = partial(run_batch, kind, seed, compare_sifts=compare_sifts)
    with ProcessPoolExecutor(jobs) as pool:
        batches = in_batches(numbers, BATCH[kind])
        for done, trials in enumerate(pool.map(run, batches), 1):
            print(f"{kind}: batch {done} of {len(batches)}", file=sys.stderr)
            yield from trials


def shrink_batch(kind, trials):
    compare_sifts = any(trial.outcome == "sifted" for trial in trials)
    if kind == "hosts":
        return shrink_hosts(trials, partial(try_programs, kind, compare_sifts=compare_sifts))

    def try_valid(programs):
        seen = observe_valid(programs)
        return judge(kind, list(seen), seen.values(), compare_sifts)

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
    add("--kind", choices=KINDS, help="only this kind")
    add("--programs", type=int, help=f"how many (default: {PROGRAMS}, or {HOSTS} hosts)")
    add("--seed", type=int, default=SEED, help="the tests use 0 (default: %(default)s)")
    add("--only", type=int, metavar="N", help="print program N, whatever its outcome")
    add("--showing", metavar="CONSTRUCT", help="only those that show it; --constructs lists them")
    add("--constructs", action="store_true", help="count the outcomes for each construct too")
    add("--once", action="store_true", help="do not check again with PUSHCHECK_NO_SIFTS=1")
    add(
        "--print", nargs="+", choices=OUTCOMES, default=DISAGREEMENTS, help="these outcomes instead"
    )
    add("--most", type=int, default=100, help="how many to print (default: %(default)s)")
    add("--whole", action="store_true", help="print them without shrinking")
    add("--jobs", type=int, help="how many processes")
    return parser.parse_args()


def run_kind(kind, options):
    """Prints the chosen trials, and gives the count of each outcome: in all, and by construct."""
    programs = options.programs or (HOSTS if kind == "hosts" else PROGRAMS)
    how = options.jobs, not options.once, options.showing
    tallies, shown = defaultdict(Counter), []
    for trial in run_campaign(kind, options.seed, programs, *how):
        for construct in trial.program.constructs if options.constructs else ():
            tallies[f"{kind}, {construct}"][trial.outcome] += 1
        tallies[kind][trial.outcome] += 1
        if trial.outcome in options.print:
            shown.append(trial)
    shown = kinds_in_turn(shortest_first(shown, options.print))[: options.most]
    with ProcessPoolExecutor(options.jobs) as pool:
        if not options.whole:
            batches = in_batches(shown, SHRINKING_BATCH)
            shown = chain.from_iterable(pool.map(partial(shrink_batch, kind), batches))
        for trial in distinct(shown):
            print(trial.describe(), flush=True)
    return tallies


def main():
    options = parse_arguments()
    kinds = [options.kind] if options.kind else KINDS
    if options.only is not None:
        trials = [run_batch(k, options.seed, [options.only], not options.once)[0] for k in kinds]
        print(*(trial.describe() for trial in trials), sep="\n")
        return any(trial.outcome in DISAGREEMENTS for trial in trials)
    tallies = {name: tally for kind in kinds for name, tally in run_kind(kind, options).items()}
    for name, tally in sorted(tallies.items()):
        print(f"{name}:", ", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
    return any(tally[outcome] for tally in tallies.values() for outcome in DISAGREEMENTS)


if __name__ == "__main__":
    sys.exit(main())
