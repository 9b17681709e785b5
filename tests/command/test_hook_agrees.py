"""The hook fails a commit for just those findings that are new in the whole tree."""

import random

import pytest

from tests.command.edits import NAMES, start, version


def stage(project, files):
    """Make the index hold these Go files, and give those that pre-commit would name."""
    for path in project.git("ls-files", "*.go").split():
        (project.root / path).unlink()
    project.write(files).git("add", "--all")
    return project.git("diff", "--cached", "--name-only", "--diff-filter=d", "*.go").split()


def elsewhere(found, changed):
    return [finding for finding in found if finding.partition(":")[0] not in changed]


@pytest.mark.parametrize("edit", NAMES)
def test_an_edit_breaks_a_file_that_it_leaves_alone(project, edit):
    project.write(start()).commit()
    changed = stage(project, version([edit]))
    new = project.found("--new-since=HEAD")
    assert elsewhere(new, changed)
    assert project.found("--hook", "--jobs=2", *changed) == new
    assert project.found("--hook", "--jobs=1", *changed) == new


def disguised(files, rng):
    """With the same meaning: comments, indented declarations, and files under other names."""
    for path in rng.sample(sorted(files), 2):
        match rng.randrange(4):
            case 0:
                files[path] = files[path].replace("\nfunc ", "\n/* }\ntype */ func ", 1)
            case 1:
                files[path] = files[path].replace("\n}\n", "\n} // ` {\n")
            case 2:
                files[path] = files[path].replace("\n\nfunc ", "\n\n  func ")
            case 3:
                files[path.replace(".go", "2.go")] = files.pop(path)
    return files


@pytest.mark.parametrize("seed", range(6))
def test_random_edits(project, seed):
    rng = random.Random(seed)
    made = set(rng.sample(NAMES, seed))
    project.write(version(made)).commit()
    for _ in range(8):
        made ^= set(rng.sample(NAMES, rng.choice([1, 1, 2, 3])))
        files = disguised(version(made), rng) if rng.random() < 0.3 else version(made)
        changed = stage(project, files)
        new = project.found("--new-since=HEAD")
        assert project.found("--hook") == new, made  # as after a merge, when no file is named
        assert elsewhere(project.found("--hook", *changed), changed) == elsewhere(new, changed)
        project.commit()
