import json
from pathlib import Path

import pytest

from tests.command.samples import HIGH, LOW, RIGHT, go, too_high, too_low

WRITE, READ = "--write-baseline=b.json", "--baseline=b.json"
FROZEN = Path(__file__).with_name("baseline_v1")


def entries(project):
    return [(e["path"], e["rule"]) for e in json.loads(project.read("b.json"))["findings"]]


def test_a_baseline_from_the_first_release_still_matches_whole(project):
    """Users have files like this one. Never write it again."""
    project.write({path.name: path.read_bytes() for path in FROZEN.iterdir()})
    count = len(entries(project))
    assert len(project.findings()) == count > 5
    result = project.run(READ)
    assert (result.status, result.err.endswith(f"; {count} baselined\n")) == (0, True)


def test_it_has_one_sorted_line_for_each_finding_and_no_position(project):
    result = project.write({"z.go": go(too_low(), too_high()), "a/a.go": LOW}).run(WRITE)
    assert (result.status, result.out) == (0, "")
    assert result.err.startswith("Accepted 3 findings in b.json")
    assert entries(project) == sorted(entries(project))
    first = project.read("b.json")
    assert sum('"rule"' in line for line in first.splitlines()) == 3
    project.write({"z.go": go("\n\n", too_high(), too_low())}).run(WRITE)
    assert project.read("b.json") == first


def test_branches_that_each_drop_entries_merge(project):
    project.write({f"{name}/a.go": go(too_low(name)) for name in "abcde"}).run(WRITE)
    project.commit()
    for branch, fixed in (("one", "b"), ("two", "e")):
        project.git("switch", "--create", branch, "main")
        project.write({f"{fixed}/a.go": RIGHT}).run(WRITE)
        project.commit()
    project.git("merge", "one")
    assert project.run(READ).err.endswith("; 3 baselined\n")


def test_stale_entries_are_counted(project):
    project.write({"a.go": LOW, "b.go": HIGH, "c/c.go": go(too_low("other"))}).run(WRITE)
    (project.write({"a.go": RIGHT}).root / "b.go").unlink()
    result = project.run(READ)
    assert (result.status, "1 baselined, 2 stale baseline entries" in result.err) == (0, True)


def test_an_entry_for_an_unknown_rule_is_stale(project):
    project.write({"a.go": LOW}).run(WRITE)
    project.edit("b.json", "return-too-low", "Return-Too-Low")
    assert "1 stale baseline entry" in project.run(READ).err


@pytest.mark.parametrize("narrowing", ["a.go", "--select=return-too-low"])
def test_what_a_run_did_not_check_is_neither_stale_nor_dropped(project, narrowing):
    project.write({"a.go": LOW, "b.go": HIGH}).run(WRITE)
    assert "stale" not in project.run(READ, narrowing).err
    project.write({"a.go": RIGHT}).run(WRITE, narrowing)
    assert entries(project) == [("b.go", "return-too-high")]


@pytest.mark.parametrize("damaged", [LOW.replace("LNil)", "LNil"), LOW.encode("utf-16")])
def test_entries_of_a_damaged_file_are_kept(project, damaged):
    project.write({"a.go": LOW}).run(WRITE)
    project.write({"a.go": damaged}).run(WRITE)
    assert entries(project) == [("a.go", "return-too-low")]


def test_accepting_a_copy_keeps_the_entry_of_the_original(project):
    project.write({"a/a.go": LOW}).run(WRITE)
    project.write({"b/a.go": LOW}).run(WRITE, "b")
    assert [path for path, _ in entries(project)] == ["a/a.go", "b/a.go"]


def test_each_module_may_configure_its_own(project):
    for name in ("one", "two"):
        project.write({f"{name}/a.go": LOW, f"{name}/.pushcheck.toml": 'baseline = "b.json"'})
        assert project.run(WRITE, cwd=name).err == "Accepted 1 finding in b.json\n"
    project.write({"two/b.go": HIGH})
    assert project.faulty_files() == project.faulty_files(cwd="two") == ["two/b.go"]


def test_as_windows_saves_it(project):
    project.write({"a.go": LOW}).run(WRITE)
    for encoding in ("utf-8-sig", "utf-16"):
        text = json.dumps(json.loads((project.root / "b.json").read_bytes()), indent=4)
        project.write({"b.json": text.replace("\n", "\r\n").encode(encoding)})
        assert project.found(READ) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not valid JSON"),
        ('{"pushcheck-baseline": 1, "findings": [', "not valid JSON"),
        ("[]", "not a pushcheck baseline"),
        ('{"pushcheck-baseline": 3, "findings": []}', "has format 3"),
        ('{"pushcheck-baseline": 1, "findings": [{"path": "a.go"}]}', "entry 1 needs"),
        ('{"pushcheck-baseline": 1,\n<<<<<<< HEAD\n', "merge conflict"),
    ],
)
def test_a_bad_baseline_gets_one_line(project, content, cause):
    line = project.write({"b.json": content}).refusal(READ)
    assert line.startswith("error: b.json: ")
    assert cause in line


def test_a_missing_baseline(project):
    assert "cannot read the baseline b.json: No such file" in project.refusal(READ)


def test_writing_settles_a_merge_conflict(project):
    project.write({"a.go": LOW, "b.json": '{"pushcheck-baseline": 1,\n<<<<<<< HEAD\n'}).run(WRITE)
    assert entries(project) == [("a.go", "return-too-low")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("go.mod", "module app\n"),
        (".pushcheck.toml", 'baseline = ".pushcheck-baseline.json"\n'),
        ("b.json", '{"pushcheck-baseline": 3, "findings": []}'),
    ],
)
def test_writing_never_destroys_another_file(project, name, content):
    line = project.write({name: content, "a.go": LOW}).refusal("--write-baseline", name)
    assert (name in line, project.read(name)) == (True, content)
