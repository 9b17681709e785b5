"""pushcheck as people install it, run far from this checkout."""

import json
import re
import shutil
import sys
import tomllib
import venv

import pytest
from packaging.requirements import Requirement

from tests.output.hosting import Origin
from tests.output.validators import CHECKOUT, tool

EXAMPLE_RULES = ["return-too-low", "return-too-high", "result-not-popped"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory, environment):
    """A copy of the checkout with its changes committed."""
    copy = Origin(tmp_path_factory.mktemp("package") / "pushcheck", environment)
    listing = ("git", "ls-files", "--cached", "--others", "--exclude-standard")
    for name in tool(*listing, cwd=CHECKOUT).splitlines():
        if (CHECKOUT / name).is_file():
            (copy.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy.root / name)
    copy.commit()
    return copy.root


def wheel(repository, folder):
    tool(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
    [built] = folder.glob("pushcheck-*.whl")
    return built


def git_url(repository, _):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_runs(source, repository, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv/bin"
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    tool(*pip, "install", "--no-compile", source(repository, tmp_path))
    project = shutil.copytree(CHECKOUT / "examples", tmp_path / "project")

    output = tool(programs / "pushcheck", "--format=sarif", "--fail-on=never", cwd=project)
    assert [
        result["ruleId"] for result in json.loads(output)["runs"][0]["results"]
    ] == EXAMPLE_RULES
    assert "What Lua sees" in tool(programs / "pushcheck", "--explain=call-arity", cwd=project)


def test_the_demo_sets_up_and_shows_the_findings(repository, tmp_path):
    output = tool(repository / "scripts/demo", "--format=concise", cwd=tmp_path)
    assert [line.split("[")[1].split("]")[0] for line in output.splitlines()] == EXAMPLE_RULES


def test_the_readme_shows_real_findings():
    shown = re.findall(r"(?s)```text\n(.*?)```", (CHECKOUT / "README.md").read_text("utf-8"))
    command = (sys.executable, "-m", "pushcheck", "--fail-on=never", "examples")
    output = tool(*command, cwd=CHECKOUT)
    assert [finding in output for finding in shown] == [True, True]


def test_the_action_pins_versions_that_the_package_accepts():
    lines = (CHECKOUT / "src/pushcheck/action/requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        assert pins[requirement.name] in requirement.specifier
