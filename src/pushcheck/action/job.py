"""What the runner tells a step, and the ways in which a step answers."""

import json
import os
import shlex
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from pushcheck import streams
from pushcheck.cli.flags import parse
from pushcheck.errors import UserError
from pushcheck.report.github import annotation
from pushcheck.session.options import Options

_FLAGS = {
    "fail-on": "--fail-on",
    "select": "--select",
    "ignore": "--ignore",
    "baseline": "--baseline",
    "sarif-file": "--sarif",
}


class Inputs(NamedTuple):
    folder: str
    options: Options
    only_new: bool
    upload: bool
    category: str


def inputs() -> Inputs:
    written = json.loads(os.environ["PUSHCHECK_INPUTS"])
    given = {name.lower(): text.strip() for name, text in written.items()}
    try:
        paths = shlex.split(given["paths"])
    except ValueError as error:
        raise UserError(f"input 'paths': {error}") from error
    flags = [f"{flag}={given[name]}" for name, flag in _FLAGS.items() if given[name]]
    return Inputs(
        folder=given["working-directory"] or os.curdir,
        options=parse([*flags, "--", *paths]),
        only_new=_switch(given, "only-new", default=True),
        upload=_switch(given, "upload-sarif", default=False),
        category=given["category"],
    )


def event() -> tuple[str, Mapping[str, Any]]:
    """The name and payload of the event that started the workflow."""
    with open(os.environ["GITHUB_EVENT_PATH"], "rb") as payload:
        return os.environ["GITHUB_EVENT_NAME"], json.load(payload)


def log(text: str) -> None:
    streams.write(sys.stdout, text.encode())  # the runner reads UTF-8, whatever the locale


def annotate(level: str, message: str) -> None:
    log(annotation(level, message, title="pushcheck") + "\n")


def summarise(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def set_outputs(outputs: Mapping[str, object]) -> None:
    end = os.urandom(16).hex()  # so that no value can end itself and start another
    blocks = (f"{name}<<{end}\n{value}\n{end}\n" for name, value in outputs.items())
    _append("GITHUB_OUTPUT", "".join(blocks))


def _append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text)


def _switch(given: Mapping[str, str], name: str, default: bool) -> bool:
    """An expression that has no value in this event, such as `inputs.x`, arrives empty."""
    value = given[name].lower()
    if value not in ("true", "false", ""):
        raise UserError(f"input '{name}' must be true or false, not '{given[name]}'")
    return value == "true" if value else default
