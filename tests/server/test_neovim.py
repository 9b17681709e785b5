"""A real editor, set up with the snippets of the manual."""

import json
import os
from pathlib import Path

from tests.command.project import PUSHCHECK
from tests.command.samples import HIGH, LOW, RIGHT
from tests.output.validators import CHECKOUT


def snippet(language):
    manual = (CHECKOUT / "docs/editors.md").read_text("utf-8")
    return manual.split(f"```{language}\n")[1].split("```")[0]


def neovim(project, settings, language, script):
    """What a Lua script writes as JSON, in a Neovim that has only these settings."""
    home = project.root.parent
    (home / f"init.{language}").write_text(settings)
    environment = {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
    environment["PATH"] = os.pathsep.join([os.path.dirname(PUSHCHECK), os.environ["PATH"]])
    command = ("nvim", "--headless", "-u", home / f"init.{language}", "-l", script, home / "seen")
    result = project.call(*command, env=environment)
    assert result.status == 0, result
    return json.loads((home / "seen").read_text("utf-8"))


def test_it_shows_a_miscount_in_an_unsaved_buffer_and_applies_the_fix(project):
    project.write({"a.go": RIGHT})
    seen = neovim(project, snippet("lua"), "lua", Path(__file__).with_name("type_and_fix.lua"))
    assert seen["diagnostics"] == ["8:9 return-too-low"]
    assert seen["text"] == LOW.replace("low", "right").replace("return 1", "return 2")
    assert project.read("a.go") == RIGHT


def test_make_gives_one_row_for_each_finding_and_each_problem(project):
    project.write({"a.go": LOW, "b.go": HIGH, "c/c.go": RIGHT + "}\n"})
    rows = neovim(project, snippet("vim"), "vim", Path(__file__).with_name("make.lua"))
    assert sorted(rows) == ["a.go:8:9", "b.go:7:9", "c/c.go:9:1"]
