"""How --new-since uses git."""

from tests.command.project import Project
from tests.command.samples import ECHO, HIGH, LOW, RIGHT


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

    def state():
        return {path: path.stat().st_mtime_ns for path in project.root.rglob("*")}

    before = state()
    assert project.faulty_files("--new-since=HEAD") == ["b.go"]
    assert state() == before


def test_it_goes_with_a_baseline(project):
    project.write({"a.go": LOW}).run("--write-baseline=b.json")
    project.write({"b.go": HIGH}).commit()
    result = project.write({"c.go": ECHO}).run("--new-since=HEAD", "--baseline=b.json")
    assert result.err.startswith("1 new finding: 1 warning")
    assert "1 not new, 1 baselined" in result.err


def test_findings_in_a_submodule_are_not_new(project):
    library = Project(project.root / "library", project.environment).write({"a.go": LOW})
    library.git("init")
    library.commit()
    project.commit()
    assert project.faulty_files() == ["library/a.go"]
    assert project.found("--new-since=HEAD") == []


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
    assert "git cannot read an earlier version of a.go" in project.refusal("--new-since=HEAD")


def test_outside_git(folder):
    assert "git repository" in folder.write({"a.go": LOW}).refusal("--new-since=main")
