"""How the server starts, bears up and ends."""

import os
import shutil

import pytest

from tests.command.samples import HIGH, LOW, RIGHT


def test_it_offers_nothing_that_would_compete_with_gopls(editor):
    offered = {name for name in editor.offers if name.endswith("Provider")}
    assert offered - {"executeCommandProvider"} == {"hoverProvider", "codeActionProvider"}


@pytest.mark.parametrize(("shuts_down", "status"), [(True, 0), (False, 1)])
def test_the_exit_status_tells_whether_it_was_shut_down(editor, shuts_down, status):
    editor.open("a.go", LOW)
    if shuts_down:
        editor.request("shutdown", None)
    editor.notify("exit", None)
    assert editor.server.wait() == status


def test_an_edit_stops_the_check_before_it(project, editor):
    """The baseline is a pipe, so the first check cannot end by itself."""
    project.write({".pushcheck.toml": 'baseline = "pipe"\n'})
    os.mkfifo(project.root / "pipe")
    editor.open("a.go", LOW)
    with (project.root / "pipe").open("wb", buffering=0) as pipe:
        project.write({".pushcheck.toml": ""})
        editor.edit("a.go", HIGH)
        assert [found["code"] for found in editor.diagnostics("a.go")] == ["return-too-high"]
        with pytest.raises(BrokenPipeError):
            pipe.write(bytes(1 << 26))  # a worker that was only left alone would take it all
    assert editor.received == []


def test_a_burst_of_edits_ends_in_the_diagnostics_of_the_last(editor):
    editor.open("a.go", RIGHT)
    for text in [LOW, RIGHT] * 50 + [HIGH]:
        editor.edit("a.go", text)
    assert [found["code"] for found in editor.diagnostics("a.go")] == ["return-too-high"]


def test_it_outlives_a_worker_that_dies(project, start, tmp_path):
    dying = "import os, sys\nsys.addaudithook(lambda event, what: %s and os._exit(9))\n"
    condition = "event == 'open' and str(what[0]).endswith('.pushcheck.toml')"
    (tmp_path / "sitecustomize.py").write_text(dying % condition)
    project.environment["PYTHONPATH"] = str(tmp_path)
    project.write({".pushcheck.toml": ""})
    editor = start()
    editor.open("a.go", LOW)
    [diagnostic] = editor.diagnostics("a.go")
    assert diagnostic["message"].startswith("not checked: a worker process died")
    (project.root / ".pushcheck.toml").unlink()
    editor.edit("a.go", LOW)
    assert editor.diagnostics("a.go")[0]["code"] == "return-too-low"


def test_the_working_directory_is_neither_imported_from_nor_needed(project, start):
    project.write({f"start/{name}.py": "raise SystemExit" for name in ("signal", "tomllib")})
    editor = start(root=project.root / "start")
    name = (project.root / "a.go").as_uri()
    editor.open(name, LOW)
    assert editor.diagnostics(name)[0]["code"] == "return-too-low"
    shutil.rmtree(project.root / "start")
    editor.edit(name, HIGH)
    assert editor.diagnostics(name)[0]["code"] == "return-too-high"
