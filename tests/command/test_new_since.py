"""How --new-since uses git."""

import re

import pytest

from tests.command.project import PUSHCHECK, Project
from tests.command.samples import ECHO, GENERATED, HIGH, LOW, RIGHT, callback, go, too_low
from tests.output.hosting import AUTHORIZATION, Origin, state

LOCAL = "-c", "protocol.file.allow=always"
USES_LIBRARY = go(callback("get", "lib.One(L)", "return 1"), imports=["example.com/app/lib"])


def helper(pushes):
    body = "\tL.Push(lua.LNil)\n" * pushes
    return go(f"func One(L *lua.LState) {{\n{body}}}\n", package="lib")


@pytest.fixture
def origin(tmp_path, environment):
    return Origin(tmp_path / "origin", environment)


def test_it_compares_with_the_merge_base(project):
    project.write({"old.go": LOW}).commit()
    project.git("branch", "topic")
    project.write({"old.go": RIGHT, "new.go": HIGH}).commit()
    project.git("switch", "topic")
    project.write({"new.go": HIGH}).commit()
    project.write({"untracked.go": ECHO})
    assert project.faulty_files("--new-since=main") == ["new.go", "untracked.go"]


def test_it_touches_neither_the_work_tree_nor_git(project):
    project.write({"a.go": LOW}).commit()
    project.write({"b.go": RIGHT}).git("add", "b.go")
    project.write({"b.go": HIGH})
    before = state(project)
    assert project.faulty_files("--new-since=HEAD") == ["b.go"]
    assert state(project) == before


def test_it_goes_with_a_baseline(project):
    project.write({"a.go": LOW}).run("--write-baseline=b.json")
    project.write({"b.go": HIGH}).commit()
    result = project.write({"c.go": ECHO}).run("--new-since=HEAD", "--baseline=b.json")
    assert result.err.startswith("1 new finding: 1 warning")
    assert "1 not new, 1 baselined" in result.err


def test_a_fault_that_a_submodules_update_brings_in_is_new(project, origin):
    origin.add({"one.go": helper(1), "a.go": go(too_low(), package="lib")})
    project.git(*LOCAL, "submodule", "add", origin.root.as_uri(), "lib")
    project.write({"a.go": USES_LIBRARY, "old.go": HIGH}).commit()
    assert project.found("--new-since=HEAD") == []

    origin.add({"one.go": helper(0)})
    project.git(*LOCAL, "submodule", "update", "--remote")
    assert project.faulty_files("--new-since=HEAD") == ["a.go"]

    project.commit()
    clone = project.root.parent / "clone"
    shallow = ("--recurse-submodules", "--shallow-submodules")
    project.git(*LOCAL, "clone", *shallow, project.root.as_uri(), clone)
    assert Project(clone, project.environment).faulty_files("--new-since=HEAD~") == ["a.go"]


def test_a_submodule_that_is_not_checked_out(project, origin):
    origin.add({"one.go": helper(0)})
    project.git(*LOCAL, "submodule", "add", origin.root.as_uri(), "lib")
    project.write({"a.go": USES_LIBRARY}).commit()
    project.git("submodule", "deinit", "lib")
    assert project.write({"b.go": LOW}).faulty_files("--new-since=HEAD") == ["b.go"]


@pytest.mark.parametrize("pattern", ["lib/", "*_gen.go"])
@pytest.mark.parametrize("beside", [{}, {"lib/doc.go": "package lib\n"}], ids=["alone", "beside"])
def test_a_generated_helper_that_git_ignores_was_there_before(project, pattern, beside):
    project.write({"a.go": USES_LIBRARY, **beside}).commit()
    project.write({".gitignore": pattern, "lib/one_gen.go": GENERATED + helper(0)}).commit()
    assert project.faulty_files() == ["a.go"]
    assert project.found("--new-since=HEAD") == []


def test_a_helper_that_git_does_not_track_yet_is_part_of_the_change(project):
    project.write({"a.go": USES_LIBRARY}).commit()
    project.write({"lib/one.go": helper(0)})
    assert project.faulty_files("--new-since=HEAD") == ["a.go"]


@pytest.fixture
def diverged(project):
    """Main has a fault of its own. Topic is checked out, and the two together make one more."""
    project.write({"lib/one.go": helper(1)}).commit()
    project.git("branch", "topic")
    project.write({"theirs.go": LOW, "lib/one.go": helper(0)}).commit()
    project.git("switch", "topic")
    project.write({"ours.go": HIGH, "both.go": USES_LIBRARY}).commit()
    return project


def test_during_a_merge_the_other_sides_own_fault_is_old(diverged):
    diverged.git("merge", "--no-commit", "main")
    assert diverged.faulty_files("--new-since=HEAD") == ["both.go"]
    assert diverged.faulty_files("--new-since=main") == ["both.go", "ours.go"]
    assert diverged.faulty_files("--new-since=topic") == ["both.go", "theirs.go"]


def test_a_hook_knows_the_other_side_of_a_clean_merge(diverged):
    hook = ".git/hooks/pre-merge-commit"
    diverged.write({hook: f'#!/bin/sh\nexec "{PUSHCHECK}" --format=concise --new-since=HEAD\n'})
    (diverged.root / hook).chmod(0o755)
    refused = diverged.call("git", "merge", "--no-edit", "main")
    assert (refused.status, re.findall(r"(?m)^(\w+\.go):", refused.err)) == (1, ["both.go"])


@pytest.fixture
def partial(origin):
    """A sparse clone, with the commit before its own but not the files that have changed since."""
    origin.add({"in/a.go": LOW, "in/link.txt": ECHO, "out/far.go": HIGH})
    (origin.root / "in/link.go").symlink_to("link.txt")
    origin.commit()
    head = origin.add({"in/a.go": "\n" + LOW, "in/link.txt": "\n" + ECHO, "in/b.go": HIGH})
    return origin.check_out(head, "--filter=blob:none", sparse="in")


def test_a_partial_and_sparse_clone(partial):
    before = state(partial)
    assert partial.faulty_files("--new-since=HEAD~") == ["in/b.go"]
    assert state(partial) == before


def test_what_a_sparse_clone_leaves_out_is_not_fetched(partial):
    partial.git("remote", "set-url", "origin", "./missing")
    assert partial.write({"in/c.go": HIGH}).faulty_files("--new-since=HEAD") == ["in/c.go"]
    assert "the fetch failed" in partial.refusal("--new-since=HEAD~")


def test_the_fetch_runs_nothing_that_the_clone_names(partial, tmp_path):
    partial.git("config", "remote.origin.uploadpack", f"touch '{tmp_path}/mark'; git-upload-pack")
    assert partial.faulty_files("--new-since=HEAD~") == ["in/b.go"]
    assert not (tmp_path / "mark").exists()


def test_the_fetch_uses_the_header_that_a_checkout_kept(partial, origin):
    with origin.served_privately() as server:
        partial.git("remote", "set-url", "origin", f"{server}/origin")
        partial.git("config", f"http.{server}/.extraheader", f"Authorization: {AUTHORIZATION}")
        found = partial.faulty_files("--new-since=HEAD~", env={"no_proxy": "127.0.0.1"})
    assert found == ["in/b.go"]


def test_a_repository_with_sha256_names(folder):
    folder.git("init", "--object-format=sha256")
    folder.write({"sub/a.go": LOW}).commit()
    assert folder.write({"sub/b.go": HIGH}).faulty_files("--new-since=HEAD") == ["sub/b.go"]


def test_a_bad_ref(project):
    project.commit()
    assert project.refusal("--new-since=mian") == "error: git knows no commit 'mian'"
    assert "knows no commit '--all'" in project.refusal("--new-since=--all")


def test_a_ref_with_no_history_in_common(project):
    project.commit()
    project.git("switch", "--orphan", "other")
    project.write({"a.go": LOW}).commit()
    assert "no commit in common" in project.refusal("--new-since=main")


def test_an_object_that_git_lacks(project):
    project.write({"a.go": LOW}).commit()
    name = project.git("rev-parse", "HEAD:a.go")
    (project.root / ".git/objects" / name[:2] / name[2:]).unlink()
    assert "git lacks an earlier version of a.go" in project.refusal("--new-since=HEAD")


def test_outside_git(folder):
    assert "git repository" in folder.write({"a.go": LOW}).refusal("--new-since=main")
