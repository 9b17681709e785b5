"""What pushcheck writes destroys nothing, and its processes end with it."""

import os
import signal
import subprocess

import pytest

from tests.command.project import command
from tests.command.samples import LOW
from tests.command.test_ordinary_files import MANY_PACKAGES


@pytest.mark.parametrize(
    "flags", ["--baseline=b.json --sarif=b.json", "--sarif=./b.json", "--sarif=link.json"]
)
def test_sarif_does_not_replace_a_baseline(project, flags):
    project.write({"a.go": LOW}).run("--write-baseline=b.json")
    (project.root / "link.json").symlink_to("b.json")
    before = project.read("b.json")
    assert "will not write over the baseline" in project.refusal(*flags.split())
    assert project.read("b.json") == before


def test_a_link_does_not_lead_the_output_into_a_go_file(project):
    (project.write({"a.go": LOW}).root / "out").symlink_to("a.go")
    assert "will not write over the Go file" in project.refusal("--sarif=out")
    assert project.read("a.go") == LOW


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "log"])
def test_sarif_to_standard_output_keeps_the_file_behind_it(folder, name):
    folder.write({"a.go": LOW, "log": "earlier\n"})
    with open(folder.root / "log", "ab") as log:
        folder.run("--sarif", name, "--format=concise", "a.go", stdout=log)
    earlier, sarif, finding = folder.read("log").splitlines()
    assert earlier == "earlier"
    assert '"ruleId": "return-too-low"' in sarif
    assert finding.startswith("a.go:8:")


def test_sarif_to_any_open_file_keeps_its_content(folder):
    folder.write({"a.go": LOW, "log": "earlier\n"})
    with open(folder.root / "log", "ab") as log:
        folder.run(f"--sarif=/dev/fd/{log.fileno()}", pass_fds=[log.fileno()])
    earlier, sarif = folder.read("log").splitlines()
    assert (earlier, "return-too-low" in sarif) == ("earlier", True)


BUSY_WORKERS = """
import os, time, pushcheck.check
pushcheck.check.Checker.check = lambda *_: (os.write(1, b"busy\\n"), time.sleep(120))
"""


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_the_workers_end_with_the_command(project, ending):
    project.write(MANY_PACKAGES)
    how = {"cwd": project.root, "env": project.environment, "stdout": subprocess.PIPE}
    with subprocess.Popen([*command(BUSY_WORKERS), "--jobs=2"], **how) as process:
        assert [process.stdout.readline() for _ in range(2)] == [b"busy\n"] * 2
        os.kill(process.pid, ending)
        process.communicate(timeout=60)  # which waits for all who hold the pipe
    assert process.returncode == -ending
