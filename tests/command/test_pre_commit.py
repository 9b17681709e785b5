"""Both hooks, installed from a clone by the real pre-commit and run by a real `git commit`."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.command.edits import start
from tests.command.project import Project
from tests.command.samples import (
    GENERATED,
    HIGH,
    LOW,
    RIGHT,
    callback,
    go,
    right,
    too_high,
    too_low,
)

CHECKOUT = Path(__file__).parents[2]
PRE_COMMIT = sys.executable, "-m", "pre_commit"


@pytest.fixture(scope="module")
def source(tmp_path_factory, environment):
    """A repository that holds the present state of this checkout."""
    source = Project(tmp_path_factory.mktemp("pushcheck"), environment)
    shutil.copytree(CHECKOUT / "src", source.root / "src")
    for name in (".pre-commit-hooks.yaml", ".gitignore", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source.root)
    source.git("init")
    source.commit()
    return source


@pytest.fixture
def install(project, source):
    def install(id, hook_types=("pre-commit",), **settings):
        repo = {"repo": str(source.root), "rev": source.git("rev-parse", "HEAD")}
        config = {"repos": [repo | {"hooks": [{"id": id, **settings}]}]}
        project.write({".pre-commit-config.yaml": json.dumps(config)})
        project.environment["PRE_COMMIT_HOME"] = str(source.root.with_name("pre-commit-home"))
        types = (f"--hook-type={name}" for name in hook_types)
        result = project.call(*PRE_COMMIT, "install", "--install-hooks", *types)
        assert result.status == 0, result

    return install


def blocked(project, *paths):
    """Try to commit, and give the place of each finding that stopped it."""
    project.git("add", *paths or ["--all"])
    before = project.git("rev-list", "--all")
    result = project.call("git", "commit", "--message=change")
    places = re.findall(r"--> (.+:\d+):\d+", result.err)
    committed = project.git("rev-list", "--all") != before
    assert committed == (result.status == 0) == (not places), result
    return places


def test_the_manifest_is_valid(source):
    assert source.call(*PRE_COMMIT, "validate-manifest", ".pre-commit-hooks.yaml").status == 0


def test_a_fault_blocks_the_commit_until_it_is_mended(project, install):
    install("pushcheck")
    project.write({"-a b.go": LOW, "vendor/x/a.go": LOW, "gen.go": GENERATED + HIGH})
    assert blocked(project) == ["-a b.go:8"]
    project.write({"-a b.go": RIGHT})
    assert blocked(project, "go.mod") == ["-a b.go:8"]  # what is staged is what counts
    assert blocked(project) == []


def test_arguments_are_added_to_those_of_the_hook(project, install):
    install("pushcheck", args=["--fix"])
    project.write({"a.go": LOW}).git("add", "--all")
    result = project.call("git", "commit", "--message=change")
    assert "files were modified by this hook" in result.err
    assert (project.read("a.go"), blocked(project)) == (LOW.replace("return 1", "return 2"), [])


def test_a_commit_in_a_linked_work_tree(project, install):
    helper = go("func One(L *lua.LState) {\n\tL.Push(lua.LNil)\n}\n")
    install("pushcheck")
    project.write({"h.go": helper, "a.go": go(callback("get", "One(L)", "return 1"))}).commit()
    project.git("worktree", "add", "../linked")
    linked = Project(project.root.parent / "linked", project.environment)
    linked.edit("h.go", "\tL.Push(lua.LNil)\n", "")
    assert "a.go:7" in blocked(linked)


def two_sides(project):
    """Each branch is right alone, and the topic's callback is wrong with main's helper."""
    helper = go("func One(L *lua.LState) {\n\tL.Push(lua.LNil)\n}\n")
    project.write({"h.go": helper, "README": "start\n"}).commit()
    project.git("switch", "--create", "topic")
    project.write({"a.go": go(callback("get", "One(L)", "return 1"))}).commit()
    project.git("switch", "main")
    project.edit("h.go", "\tL.Push(lua.LNil)\n", "")


def test_a_merge_whose_only_conflict_is_in_a_readme(project, install):
    two_sides(project)
    project.write({"README": "ours\n"}).commit()
    project.git("switch", "topic")
    project.write({"README": "theirs\n"}).commit()
    assert "CONFLICT" in project.call("git", "merge", "main").out
    install("pushcheck")
    assert "a.go:7" in blocked(project.write({"README": "both\n"}))


def test_a_clean_merge(project, install):
    two_sides(project)
    install("pushcheck", hook_types=["pre-merge-commit"])
    project.git("add", ".pre-commit-config.yaml")
    project.commit()
    result = project.call("git", "merge", "topic")
    assert (result.status, "a.go:7" in result.err) == (1, True)


def test_a_commit_that_only_deletes_a_file(project, install):
    project.write(start()).commit()
    install("pushcheck")
    project.git("rm", "engine/reset.go")
    assert any(place.startswith("engine/tick.go") for place in blocked(project))


@pytest.mark.parametrize("id", ["pushcheck", "pushcheck-sarif"])
def test_a_finding_stops_no_checkout_and_no_rebase(project, install, id):
    install(id, hook_types=["post-checkout", "pre-rebase", "post-rewrite", "post-commit"])
    project.write({"a.go": LOW}).commit()
    project.git("checkout", "-b", "topic")
    project.write({"b.go": HIGH}).commit()
    project.git("checkout", "main")
    project.write({"README": "text\n"}).commit()
    project.git("rebase", "main", "topic")
    assert project.git("rev-list", "--count", "topic") == "3"


def test_adopting_with_old_findings(project, install):
    pair = "func Pair(L *lua.LState) {\n\tL.Push(lua.LNil)\n\tL.Push(lua.LFalse)\n}\n"
    get = callback("get", "util.Pair(L)", "return 2")
    project.write(
        {"util/pair.go": go(pair, package="util"), "old.go": go(too_low(), too_high(), right())}
    )
    project.write(
        {"api/get.go": go(get, too_low(), package="api", imports=["example.com/app/util"])}
    )
    project.commit()
    install("pushcheck")
    project.git("add", "--all")
    assert project.call(*PRE_COMMIT, "run", "--all-files").out.count("error[") == 3

    project.write({".pushcheck.toml": 'baseline = "baseline.json"'})
    project.run("--write-baseline=baseline.json")
    assert blocked(project) == []
    assert project.call(*PRE_COMMIT, "run", "--all-files").status == 0

    project.git("mv", "old.go", "moved.go")
    project.write({"moved.go": go(right(), too_high(), too_low()).replace("\t", "  ")})
    assert blocked(project) == []

    project.edit("moved.go", "  L.Push(lua.LTrue)\n", "")
    assert blocked(project) == ["moved.go:6"]
    project.git("reset", "--hard")

    project.edit("util/pair.go", "\tL.Push(lua.LFalse)\n", "")
    assert set(blocked(project)) - {"util/pair.go:6"} == {"api/get.go:7"}


def test_the_sarif_hook_writes_one_whole_file_however_many_names_there_are(project, install):
    folder = "/".join(["long" * 50] * 3)  # together, more than one command line holds
    names = [f"{folder}/p{number}/a.go" for number in range(250)]
    install("pushcheck-sarif", args=["--fail-on", "never"])
    project.write(dict.fromkeys(names, LOW) | {".gitignore": "pushcheck.sarif\n"}).commit()

    def results():
        return json.loads(project.read("pushcheck.sarif"))["runs"][0]["results"]

    assert len(results()) == 250
    project.git("rm", names[0])
    project.commit()
    assert len(results()) == 249


def test_the_sarif_hook_blocks_a_fault_too(project, install):
    install("pushcheck-sarif")
    project.write({"a.go": LOW}).git("add", "--all")
    result = project.call("git", "commit", "--message=change")
    assert (result.status, "a.go:8:9" in result.err) == (1, True)
    assert "return-too-low" in project.read("pushcheck.sarif")
