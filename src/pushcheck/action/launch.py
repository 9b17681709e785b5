"""Runs the Action from its own checkout, with its dependencies in a folder of the job.

That leaves the runner's Python alone, and is several times faster than a virtual environment.
"""

import os
import subprocess
import sys
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
REQUIREMENTS = HERE / "requirements.txt"
PIP = ("-I", "-m", "pip", "--quiet", "--disable-pip-version-check")
INSTALL = ("install", "--no-user", "--no-deps", "--no-compile", "--only-binary", ":all:")


def install() -> Path:
    """Later uses of the Action in the same job find the folder ready."""
    key = zlib.crc32(sys.version.encode() + REQUIREMENTS.read_bytes())
    folder = Path(os.environ["RUNNER_TEMP"], f"pushcheck-packages-{key:x}")
    if not (done := folder / "installed").exists():
        command = [sys.executable, *PIP, *INSTALL, "--target", str(folder), "-r", str(REQUIREMENTS)]
        # A job may set these for its own packages.
        relaxed = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_REQUIRE_HASHES": "0", "PIP_CONSTRAINT": ""}
        quiet = {"PIP_ROOT_USER_ACTION": "ignore"}
        if subprocess.run(command, env=os.environ | relaxed | quiet).returncode:
            sys.exit("::error title=pushcheck::pip could not install pushcheck's dependencies.")
        done.touch()
    return folder


if __name__ == "__main__":
    sys.path[:0] = [str(HERE.parent.parent), str(install())]
    from pushcheck.action.step import main

    main()
