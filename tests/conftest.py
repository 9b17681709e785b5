import os

import pytest

from tests.command.project import Project


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    """For child processes: free of the developer's git settings, terminal and CI."""
    foreign = ("GIT_", "GITHUB_", "PRE_COMMIT", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(foreign)} | {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_AUTHOR_NAME": "test",
        "GIT_AUTHOR_EMAIL": "test@example.com",
        "GIT_COMMITTER_NAME": "test",
        "GIT_COMMITTER_EMAIL": "test@example.com",
        "PYTHONPYCACHEPREFIX": str(tmp_path_factory.mktemp("bytecode")),
        "PYTHONUTF8": "1",
        "TERM": "xterm",
    }


@pytest.fixture
def folder(tmp_path, environment):
    """An empty folder outside git."""
    return Project(tmp_path / "project", environment)


@pytest.fixture
def project(folder):
    """A git repository that holds the Go module example.com/app, and has no commit yet."""
    folder.git("init", "--initial-branch=main")
    return folder.write({"go.mod": "module example.com/app\n\ngo 1.27\n"})
