"""--prune-baseline and --no-baseline."""

import pytest

from tests.command.samples import ECHO, HIGH, LOW, RIGHT


@pytest.fixture
def adopted(project):
    project.write({"a/a.go": LOW, "b/b.go": HIGH, ".pushcheck.toml": 'baseline = "b.json"'})
    project.run("--write-baseline=b.json")
    return project


def test_pruning_drops_stale_entries_and_accepts_nothing(adopted):
    adopted.write({"a/a.go": RIGHT, "c/c.go": ECHO})
    assert "1 stale baseline entry" in adopted.run().err
    assert adopted.run("--prune-baseline") == (0, "", "Dropped 1 stale entry from b.json\n")
    assert "stale" not in adopted.run().err
    assert adopted.faulty_files() == ["c/c.go"]
    assert adopted.write({"a/a.go": LOW}).faulty_files() == ["a/a.go", "c/c.go"]


@pytest.mark.parametrize("narrowed", ["b", "--select=return-too-high"])
def test_pruning_keeps_what_the_run_cannot_judge(adopted, narrowed):
    before = adopted.write({"a/a.go": RIGHT}).read("b.json")
    assert adopted.run("--prune-baseline", narrowed).err == "Dropped 0 stale entries from b.json\n"
    assert adopted.read("b.json") == before


def test_pruning_keeps_the_entry_of_code_that_moved(adopted):
    adopted.write({"a/a.go": RIGHT, "a/moved.go": LOW, "b/b.go": RIGHT})
    assert "Dropped 1 stale entry" in adopted.run("--prune-baseline").err
    assert adopted.found() == []


def test_each_baseline_is_pruned(adopted):
    adopted.write({"c/c.go": ECHO, "c/.pushcheck.toml": 'baseline = "c.json"'})
    adopted.run("--write-baseline=c/c.json", "c")
    assert adopted.write({"c/c.go": RIGHT}).run("--prune-baseline").err.splitlines() == [
        "Dropped 0 stale entries from b.json",
        "Dropped 1 stale entry from c/c.json",
    ]


def test_the_baselined_findings_can_be_seen(adopted):
    assert adopted.found() == []
    assert adopted.faulty_files("--no-baseline") == ["a/a.go", "b/b.go"]
