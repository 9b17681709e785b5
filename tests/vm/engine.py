"""Ask pushcheck about programs."""

import os
import subprocess
import sys
import tempfile

from pushcheck.check import Checker
from pushcheck.files.workspace import Workspace

from .machine import write_module


def check_files(folder, paths):
    checker = Checker(Workspace.on_disk(str(folder)), {})
    return [checker.check(str(path)) for path in paths]


def check_programs(programs):
    """One FileReport for each."""
    with tempfile.TemporaryDirectory() as folder:
        return check_files(folder, write_module(folder, programs))


def run_command(folder, *arguments, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "pushcheck", *arguments],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
    )
    assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr.decode()
    return done
