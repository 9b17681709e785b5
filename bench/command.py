"""pushcheck and its peers, run as a user runs them."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from functools import cache
from typing import NamedTuple

TURNS = 7

# A process starts out with its parent's peak, so the parent has to be a small one.
PEAK_MEMORY = """import resource, subprocess, sys, time
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
taken = time.perf_counter() - start
unit = 1 if sys.platform == "darwin" else 1024
print(status, taken, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit)"""


class RunError(Exception):
    """A tool could not do its job, so that its output and its time would mean nothing."""


class Finding(NamedTuple):
    path: str
    line: int
    rule: str


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def run(command, tree, **how):
    described = f"{' '.join(map(str, command))} in {tree}"
    if not shutil.which(command[0]):
        raise RunError(f"{command[0]} is not on PATH; bench/run installs it")
    try:
        done = subprocess.run(command, cwd=tree, capture_output=True, timeout=600, **how)
    except subprocess.TimeoutExpired as error:
        raise RunError(f"{described}: stopped after {error.timeout:.0f} s") from None
    if done.returncode not in (0, 1):
        complaint = done.stderr or done.stdout
        raise RunError(f"{described}: exit {done.returncode}: {complaint[-500:]!r}")
    return done


def run_json(tree, *arguments, **how):
    return run(["pushcheck", "--format", "json", *arguments], tree, **how)


def report(tree, *arguments):
    return json.loads(run_json(tree, *arguments).stdout)


def check(tree, *arguments):
    return findings(report(tree, *arguments))


def findings(reported):
    return [Finding(f["path"], f["line"], f["rule"]) for f in reported["findings"]]


@cache
def run_once(tree, *arguments):
    """For a tree that nothing changes, as several measures need the same run."""
    return run_json(tree, *arguments)


def report_once(tree, *arguments):
    return json.loads(run_once(tree, *arguments).stdout)


def check_once(tree):
    return findings(report_once(tree))


def within(found, path, first, last):
    return {f.rule for f in found if f.path == path and int(first) <= f.line <= int(last)}


def seconds(command, tree, **how):
    start = time.perf_counter()
    run(command, tree, **how)
    return time.perf_counter() - start


def median_seconds(commands, tree, turns=TURNS, **how):
    """The commands take turns, so that a busy moment slows them alike. Turn one only warms up."""
    times = [[seconds(command, tree, **how) for command in commands] for _ in range(turns + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def cost(command, tree):
    """Memory is infinite if the command fails, or is stopped for running away."""
    measured = run([sys.executable, "-c", PEAK_MEMORY, *command], tree).stdout.split()
    status, taken, peak = map(float, measured)
    return Cost(taken, peak / 1e6 if status in (0, 1) else float("inf"))
