"""Go files with known answers: a line gets exactly the findings that its `// want` mark names."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
FILES = sorted(path.relative_to(CASES).as_posix() for path in CASES.rglob("*.go"))


def run(folder, *flags):
    command = [sys.executable, "-m", "pushcheck", "--format", "json", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def marks(name, keyword):
    lines = (CASES / name).read_text(encoding="utf-8").splitlines()
    found = (
        (number, re.search(rf"// {keyword} ([a-z -]+)$", line))
        for number, line in enumerate(lines, 1)
    )
    return {(number, word) for number, mark in found if mark for word in mark[1].split()}


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    return shutil.copytree(CASES, tmp_path_factory.mktemp("cases") / "module")


@pytest.fixture(scope="module")
def findings(copy):
    return run(copy)["findings"]


@pytest.fixture(scope="module")
def callbacks(copy):
    return run(copy, "--callbacks")["callbacks"]


@pytest.mark.parametrize("name", FILES)
def test_findings_are_those_marked(findings, name):
    found = sorted((each["line"], each["rule"]) for each in findings if each["path"] == name)
    assert found == sorted(marks(name, "want"))


@pytest.mark.parametrize("name", FILES)
def test_callbacks_are_decided_unless_marked(callbacks, name):
    """`// is undecided` on the line of `func` marks any verdict but balanced and miscounted."""
    listed = {(each["line"], each["verdict"]) for each in callbacks if each["path"] == name}
    unusual = {mark for mark in listed if mark[1] not in ("balanced", "miscounted")}
    assert unusual == marks(name, "is")
