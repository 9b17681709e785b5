import contextlib

import pytest

from tests.command.project import command
from tests.server.editor import Editor


@pytest.fixture
def start(project, tmp_path):
    """Starts a server in the project. It must never print a traceback or interrupt the user."""
    log, editors = tmp_path / "stderr", []
    with log.open("wb") as stderr, contextlib.ExitStack() as running:

        def start(capabilities=None, root=project.root):
            editor = Editor(command(), root, capabilities, env=project.environment, stderr=stderr)
            editors.append(running.enter_context(editor))
            return editor

        yield start
    assert log.read_text() == ""
    assert "window/showMessage" not in str([editor.received for editor in editors])


@pytest.fixture
def editor(start):
    return start()
