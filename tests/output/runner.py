"""Runs the steps of action.yml as the GitHub runner does, with stand-ins for the steps it uses."""

import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import yaml

from tests.output.commands import commands_in
from tests.output.validators import CHECKOUT

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text("utf-8"))
BASH = ("bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c")
TOKEN = "token-of-the-job"


class Result(NamedTuple):
    status: int
    outputs: dict[str, str]
    log: str
    summary: str
    uploads: list[dict[str, str]]  # the inputs of each upload-sarif step
    exported: str  # whatever was added to the environment and the PATH of later steps

    @property
    def annotated(self):
        located = (c.properties for c in commands_in(self.log) if "file" in c.properties)
        return [(place["file"], int(place["line"])) for place in located]

    def messages(self, level):
        commands = commands_in(self.log)
        return [c.message for c in commands if c.name == level and "file" not in c.properties]

    @property
    def sarif_paths(self):
        [run] = json.loads(Path(self.outputs["sarif-file"]).read_bytes())["runs"]
        locations = (result["locations"][0]["physicalLocation"] for result in run["results"])
        return [location["artifactLocation"]["uri"] for location in locations]


class Job:
    def __init__(self, workspace, event, payload, python, temp):
        self.workspace = workspace.root
        self.refuses_uploads = False
        self.python = python  # what setup-python gives; with None it fails
        payload_file = Path(tempfile.mkdtemp(dir=temp), "event.json")
        payload_file.write_text(json.dumps(payload))
        self.env = workspace.environment | {
            "CI": "true",
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(CHECKOUT),
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(payload_file),
            "GITHUB_REPOSITORY": "owner/project",
            "GITHUB_SERVER_URL": "https://github.example",
            "GITHUB_SHA": "e" * 40,
            "GITHUB_WORKSPACE": str(workspace.root),
            "RUNNER_TEMP": str(temp),
        }

    def use_action(self, **given):
        inputs = {name: spec["default"] for name, spec in ACTION["inputs"].items()}
        for name, value in given.items():
            assert name.replace("_", "-") in inputs
            inputs[name.replace("_", "-")] = value
        context = Context(inputs)
        folder = Path(tempfile.mkdtemp(dir=self.env["RUNNER_TEMP"]))
        files = {name: folder / name for name in ("OUTPUT", "STEP_SUMMARY", "ENV", "PATH")}
        for file in files.values():
            file.touch()
        env = self.env | {f"GITHUB_{name}": str(file) for name, file in files.items()}

        job_status, log, uploads = 0, "", []
        for step in ACTION["runs"]["steps"]:
            status, outputs, outcome = 0, {}, "skipped"
            if job_status == 0 and context.evaluate(step.get("if", "'always'")):
                if "uses" in step:
                    status, outputs = self._use(step["uses"], context.fill(step["with"]), uploads)
                else:
                    files["OUTPUT"].write_text("")
                    status, printed = self._run(step, env | context.fill(step.get("env", {})))
                    log, outputs = log + printed, _outputs_in(files["OUTPUT"])
                outcome = "failure" if status else "success"
            context.steps[step.get("id")] = {"outcome": outcome, "outputs": outputs}
            job_status = job_status or (0 if step.get("continue-on-error") else status)

        outputs = context.fill({name: spec["value"] for name, spec in ACTION["outputs"].items()})
        summary = files["STEP_SUMMARY"].read_text("utf-8")
        exported = files["ENV"].read_text() + files["PATH"].read_text()
        return Result(job_status, outputs, log, summary, uploads, exported)

    def _run(self, step, env):
        assert step["shell"] == "bash"
        assert "${{" not in step["run"]
        merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        done = subprocess.run([*BASH, step["run"]], cwd=self.workspace, env=env, **merged)
        return done.returncode, done.stdout

    def _use(self, action, inputs, uploads):
        if action.startswith("actions/setup-python@"):
            assert inputs["update-environment"] == "false"
            return (0, {"python-path": str(self.python)}) if self.python else (1, {})
        assert action.startswith("github/codeql-action/upload-sarif@")
        assert Path(inputs["sarif_file"]).is_file()
        uploads.append(inputs)
        return int(self.refuses_uploads), {}


class Context:
    """The expressions that action.yml uses. Unlike on GitHub, a misspelt input or step raises."""

    def __init__(self, inputs):
        self.inputs = inputs
        self.steps = {}

    def fill(self, templates):
        return {
            name: re.sub(r"\$\{\{(.*?)}}", lambda found: self.evaluate(found[1]), _text(template))
            for name, template in templates.items()
        }

    def evaluate(self, expression):
        match expression.split():
            case [left, "==" | "!=" as operator, right]:
                return (self.evaluate(left) == self.evaluate(right)) is (operator == "==")
            case ["toJSON(inputs)"]:
                return json.dumps(self.inputs, indent=2, ensure_ascii=False)
            case [literal] if literal.startswith("'"):
                return literal.strip("'")
        match expression.strip().split("."):
            case ["github", "token"]:
                return TOKEN
            case ["inputs", name]:
                return self.inputs[name]
            case ["steps", step, "outcome"]:
                return self.steps[step]["outcome"]
            case ["steps", step, "outputs", name]:
                return self.steps[step]["outputs"].get(name, "")
        raise ValueError(f"unknown expression: {expression}")


def _text(value):
    return str(value).lower() if isinstance(value, bool) else value


def _outputs_in(file):
    blocks = re.findall(r"^([\w-]+)<<(\w+)\n(.*?)\n\2$", file.read_text("utf-8"), re.M | re.S)
    return {name: value for name, _, value in blocks}
