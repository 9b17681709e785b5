import re
from pathlib import Path

import pytest

from tests.command.project import denied
from tests.command.samples import ECHO, HIGH, LOW, NO_LUA, callback, go

NAME = ".pushcheck.toml"


def test_the_nearest_file_applies_whole_and_alone(project):
    project.write(
        {NAME: 'ignore = ["return-too-low"]', f"b/{NAME}": 'ignore = ["return-too-high"]'}
    )
    project.write({"a/low.go": LOW, "a/high.go": HIGH, "b/c/low.go": LOW, "b/c/high.go": HIGH})
    assert project.faulty_files() == ["a/high.go", "b/c/low.go"]
    assert project.faulty_files(cwd="a") == ["a/high.go"]
    assert project.faulty_files("--hook", "b/c/low.go", "b/c/high.go") == ["b/c/low.go"]


def test_a_file_above_the_repository_does_not_apply(project):
    project.write({f"../{NAME}": 'ignore = ["return-too-low"]', "a.go": LOW})
    assert project.faulty_files() == ["a.go"]


def test_flags_win(project):
    settings = 'select = ["return-too-low", "returns-argument"]\nfail-on = "never"'
    project.write({NAME: settings, "echo.go": ECHO, "high.go": HIGH, "low.go": LOW})
    assert project.faulty_files() == ["echo.go", "low.go"]
    assert project.faulty_files("--select=return-too-high") == ["high.go"]
    assert project.faulty_files("--ignore=return-too-low") == ["echo.go"]
    assert (project.run().status, project.run("--fail-on=error").status) == (0, 1)


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("old", "a.go older/a.go"),
        ("/old/", "a.go lib/old/a_test.go older/a.go"),
        ("./old/...", "a.go lib/old/a_test.go older/a.go"),
        ("lib\\old", "a.go old/a.go older/a.go"),
        ("*_test.go", "a.go old/a.go older/a.go"),
        ("*/a.go", "a.go lib/old/a_test.go"),
        ("lib/**/a_????.go", "a.go old/a.go older/a.go"),
        ("[k-m]ib", "a.go old/a.go older/a.go"),
        (".", ""),
    ],
)
def test_exclude(project, pattern, left):
    files = dict.fromkeys(["a.go", "lib/old/a_test.go", "old/a.go", "older/a.go"], LOW)
    project.write(files | {NAME: f"exclude = ['{pattern}']"})
    assert project.faulty_files() == project.faulty_files(*files) == left.split()


def test_an_excluded_helper_still_counts(project):
    helper = go("func two(L *lua.LState) { L.Push(lua.LNil); L.Push(lua.LNil) }\n")
    project.write({"a.go": go(callback("get", "two(L)", "return 1")), "old.go": helper})
    assert project.write({NAME: 'exclude = ["old.go"]'}).found() == ["a.go:7 return-too-low"]


@pytest.mark.parametrize(
    ("effect", "statements", "verdict"),
    [
        ("pushes = 2", ["kit.Do(L)", "return 2"], "balanced"),
        ("pushes = 2", ["kit.Do(L)", "return 1"], "miscounted"),
        ("pops = 1", ["L.Push(lua.LNil)", "kit.Do(L)", "return 0"], "balanced"),
        ("raises = true", ["kit.Do(L)", "return 3"], "balanced"),
        ("pushes = 2, returns-count = true", ["return kit.Do(L)"], "balanced"),
    ],
)
def test_helpers_in_other_modules(project, effect, statements, verdict):
    project.write({"a.go": go(callback("get", *statements), imports=["example.org/kit"])})
    project.write({NAME: f'[helpers]\n"example.org/kit.Do" = {{ {effect} }}'})
    (listed,) = project.run("--callbacks", "--format=json").json["callbacks"]
    assert listed["verdict"] == verdict


def test_as_notepad_saves_it(project):
    project.write(
        {NAME: '\ufeff# 设置\r\nignore = ["return-too-low"]\r\n', "a.go": LOW, "b.go": HIGH}
    )
    assert project.faulty_files() == ["b.go"]


def test_the_example_in_the_manual(project):
    manual = (Path(__file__).parents[2] / "docs/configuration.md").read_text(encoding="utf-8")
    project.write({NAME: re.search(r"(?s)```toml\n(.*?)```", manual)[1], "a.go": LOW})
    project.run("--write-baseline=.pushcheck-baseline.json")
    assert "1 baselined" in project.run().err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('fail_on = "error"', "unknown key 'fail_on'; did you mean 'fail-on'?"),
        ('select = ["return-to-low"]', "did you mean 'return-too-low'?"),
        ('fail-on = "errors"', "did you mean 'error'?"),
        ('ignore = "undecided"', "'ignore' must be a list of strings"),
        ("baseline = true", "'baseline' must be a string"),
        ('exclude = ["!a.go"]', "cannot be negated"),
        ('exclude = [""]', "exclude '' is not a valid pattern"),
        ("[helpers.kit.Do]\npushes = 1", "must be a quoted name"),
        ('[helpers."kit.Do"]\npush = 1', "did you mean 'pushes'?"),
        ('[helpers."kit.Do"]\npushes = true', "'pushes' must be a whole number"),
        ('[helpers."kit.Do"]\npops = -1', "must be from 0 to 255"),
        ('[helpers."kit.Do"]\npushes = 1_000_000_000', "must be from 0 to 255"),
        ("\nselect = all", "line 2"),
        ("ignore = []".encode("utf-16"), "not saved as UTF-8"),
    ],
)
def test_a_mistake_gets_one_line(project, content, cause):
    line = project.write({NAME: content, "a.go": NO_LUA}).refusal()
    assert line.startswith(f"error: {NAME}: ")
    assert cause in line
    assert project.refusal("a.go") == line


def test_an_unreadable_file(project):
    project.write({NAME: "", "a.go": LOW})
    assert f"cannot read {NAME}: Permission denied" in project.refusal(prelude=denied(NAME))
