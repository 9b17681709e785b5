"""Ask pushcheck about programs."""

import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

from pushcheck.check import Checker
from pushcheck.files.workspace import Workspace

from .machine import GO_MOD, HERE, write_files, write_module


def check_files(folder, paths):
    checker = Checker(Workspace.on_disk(str(folder)), {})
    return [checker.check(str(path)) for path in paths]


def check_programs(programs):
    """One FileReport for each."""
    with tempfile.TemporaryDirectory() as folder:
        return check_files(folder, write_module(folder, programs))


def check_both_ways(save, programs, compare_sifts):
    """For each program its report, and if asked the one that it gets with every sift off."""
    with tempfile.TemporaryDirectory() as folder:
        modules = save(Path(folder).resolve(), programs)
        reports = _check_modules(modules)
        return zip(reports, _without_sifts(modules) if compare_sifts else reports, strict=True)


def save_functions(folder, programs):
    """Each module as its folder, and the files of each program in it."""
    return [(folder, [[path] for path in write_module(folder, programs)])]


def save_hosts(folder, hosts):
    """Each is a repository of its own, or one host's handlers might be taken to run another's."""
    for host in hosts:
        write_files(folder / host.name, {"go.mod": GO_MOD, **host.files})
    return [(folder / h.name, [[folder / h.name / name for name in h.files]]) for h in hosts]


def _check_modules(modules):
    merged = []
    for folder, programs in modules:
        reports = iter(check_files(folder, [path for paths in programs for path in paths]))
        for paths in programs:
            first, *others = (next(reports) for _ in paths)
            merged.append(first.merged(*others))
    return merged


def _without_sifts(modules):
    """In a new process, as the switch may be read once, on import."""
    done = subprocess.run(
        [sys.executable, "-m", __spec__.name],
        cwd=HERE.parent.parent,
        env=os.environ | {"PUSHCHECK_NO_SIFTS": "1"},
        input=pickle.dumps(modules),
        stdout=subprocess.PIPE,
        check=True,
    )
    return pickle.loads(done.stdout)


def run_command(folder, *arguments, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "pushcheck", *arguments],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
    )
    assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr.decode()
    return done


if __name__ == "__main__":
    pickle.dump(_check_modules(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
