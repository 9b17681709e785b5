"""Go files with known answers, which stand in marks at the ends of their lines.

// want RULE...         the line gets these findings; a line with no mark gets none
// miss RULE...         it should get them, and does not yet
// false-alarm RULE...  it gets them, and should not
// is VERDICT           the callback that starts here; needed unless balanced or miscounted
// caller is VERDICT    the caller that starts here; needed if undecided
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
FILES = sorted(path.relative_to(CASES).as_posix() for path in CASES.rglob("*.go"))
LISTINGS = {"findings": [], "callbacks": ["--callbacks"], "callers": ["--callers"]}


def marks(name, keyword):
    lines = (CASES / name).read_text(encoding="utf-8").split("\n")
    return sorted(
        (number, word)
        for number, line in enumerate(lines, 1)
        for words in re.findall(rf"// {keyword} ([a-z][a-z -]*?)(?= //|$)", line)
        for word in words.split()
    )


def known(keyword, is_fault):
    """Each such mark, as a test that fails once the fault is fixed, until the mark is changed."""
    expected = pytest.mark.xfail(strict=True, raises=AssertionError, reason=f"a known {keyword}")
    return [
        pytest.param(name, line, rule, is_fault, marks=expected)
        for name in FILES
        for line, rule in marks(name, keyword)
    ]


def run(folder, listing, **environment):
    command = [sys.executable, "-m", "pushcheck", "--format", "json", *LISTINGS[listing]]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, check=False
    )
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)[listing]


def in_file(listed, name, key):
    return sorted((each["line"], each[key]) for each in listed if each["path"] == name)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    return shutil.copytree(CASES, tmp_path_factory.mktemp("cases") / "module")


@pytest.fixture(scope="module")
def results(copy):
    return {listing: run(copy, listing) for listing in LISTINGS}


@pytest.mark.parametrize("name", FILES)
def test_findings_are_those_marked(results, name):
    unsettled = marks(name, "miss") + marks(name, "false-alarm")
    found = in_file(results["findings"], name, "rule")
    assert [each for each in found if each not in unsettled] == marks(name, "want")


@pytest.mark.parametrize(
    ("name", "line", "rule", "is_fault"), known("miss", True) + known("false-alarm", False)
)
def test_known_misses_and_false_alarms(results, name, line, rule, is_fault):
    assert ((line, rule) in in_file(results["findings"], name, "rule")) == is_fault


@pytest.mark.parametrize("name", FILES)
def test_callbacks_are_decided_unless_marked(results, name):
    listed = in_file(results["callbacks"], name, "verdict")
    unusual = {each for each in listed if each[1] not in ("balanced", "miscounted")}
    assert unusual == set(marks(name, "is"))


@pytest.mark.parametrize("name", FILES)
def test_callers_get_the_verdicts_marked(results, name):
    marked = dict(marks(name, "caller is"))
    listed = in_file(results["callers"], name, "verdict")
    assert {line: got for line, got in listed if line in marked or got == "undecided"} == marked


@pytest.mark.parametrize("listing", LISTINGS)
def test_the_sifts_change_nothing(copy, results, listing):
    assert run(copy, listing, PUSHCHECK_NO_SIFTS="1") == results[listing]


def test_the_sifts_change_no_verdict(copy):
    """A listing runs whole functions, so only the closing line shows what slices have proved."""
    command = [sys.executable, "-m", "pushcheck", "--format", "concise"]
    sifted, plain = (
        subprocess.run(
            command, cwd=copy, env=os.environ | switch, capture_output=True, check=False
        ).stderr
        for switch in ({}, {"PUSHCHECK_NO_SIFTS": "1"})
    )
    assert b" balanced" in plain
    assert sifted == plain
