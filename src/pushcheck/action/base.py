"""The commit that a pull request or a push started from. A shallow checkout has to fetch it."""

import os
import subprocess
from base64 import b64encode
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any

from pushcheck.errors import UserError
from pushcheck.files import git

DEEPER_BY = (20, 200, 2000)  # commits, in search of a merge base
FETCH_SECONDS = 120


def find(root: str, event: str, payload: Mapping[str, Any]) -> str | None:
    """None for an event that introduces nothing. Raises UserError if the base cannot be had."""
    try:
        if "pull_request" in payload:
            return _of_pull_request(root, event, payload["pull_request"])
        if event == "merge_group":
            return _commit(root, payload["merge_group"]["base_sha"])
        if event == "push":
            return _of_push(root, payload)
    except KeyError as missing:  # tools that run workflows locally write partial payloads
        raise UserError(f"the event does not give {missing}") from None
    return None


def head(root: str) -> str:
    return _answer(root, "rev-parse", "HEAD")


def trust(root: str) -> None:
    """In a container the checkout has another owner. As actions/checkout does, trust just it."""
    _configure(os.environ, "safe.directory", root.replace(os.sep, "/"))


def _of_pull_request(root: str, event: str, pull: Mapping[str, Any]) -> str:
    # A shallow clone hides a commit's parents from every other command.
    headers = _answer(root, "cat-file", "commit", "HEAD").partition("\n\n")[0].split("\n")
    parents = [line.removeprefix("parent ") for line in headers if line.startswith("parent ")]
    tip = pull.get("head", {}).get("sha")
    if parents[1:] == [tip]:
        return _commit(root, parents[0])  # the payload's base may be older than this
    # This event checks out the default branch, in which nothing would be new.
    if event == "pull_request_target" and head(root) != tip:
        raise UserError("the checkout is neither the pull request's head nor its merge")
    return _merge_base(root, pull["base"]["sha"], pull["base"]["sha"])


def _of_push(root: str, push: Mapping[str, Any]) -> str:
    created = not push["before"].strip("0")
    if created or push.get("forced"):  # a rebase brings in all that the default branch has gained
        branch = push["repository"]["default_branch"]
        default, tracking = f"refs/heads/{branch}", f"refs/remotes/origin/{branch}"
        if push["ref"] != default:
            return _merge_base(root, tracking, f"+{default}:{tracking}")
    if created:
        raise UserError("this is the first push to the default branch")
    return _commit(root, push["before"])


def _commit(root: str, commit: str) -> str:
    try:
        git.ask(root, "cat-file", "-e", commit)
    except UserError:
        _fetch(root, [commit], depth=1)
    return commit


def _merge_base(root: str, ref: str, refspec: str) -> str:
    for more in DEEPER_BY:
        with suppress(UserError):
            return git.merge_base(root, ref)
        # Where the history is cut off. HEAD itself may be a commit that the job made.
        ends = _answer(root, "rev-list", "--max-parents=0", "HEAD").split()
        _fetch(root, [refspec, *ends], depth=more)
    return git.merge_base(root, ref)


def _fetch(root: str, wanted: list[str], depth: int) -> None:
    flags = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-filter"]
    if _answer(root, "rev-parse", "--is-shallow-repository") == "true":
        flags.append(f"--depth={depth}")  # it would cut a complete history short
    command = ["git", "-C", root, "fetch", *flags, "--", "origin", *wanted]
    try:
        done = subprocess.run(
            command, env=_with_token(), capture_output=True, timeout=FETCH_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise UserError(f"git fetch took more than {FETCH_SECONDS} seconds") from None
    if done.returncode:
        complaint = os.fsdecode(done.stderr).partition("\n")[0].removeprefix("fatal: ")
        raise UserError(f"git fetch: {complaint}")


def _with_token() -> dict[str, str]:
    """The checkout may have kept no credentials. The job's token goes to its own server alone."""
    env = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    key = f"http.{env['GITHUB_SERVER_URL']}/.extraheader"
    credentials = b64encode(f"x-access-token:{env['PUSHCHECK_TOKEN']}".encode()).decode()
    _configure(env, key, "")  # drops the header that a checkout kept: GitHub refuses two
    _configure(env, key, f"Authorization: Basic {credentials}")
    return env


def _configure(env: MutableMapping[str, str], key: str, value: str) -> None:
    """Give git a setting that reaches no file and no command line."""
    index = int(env.get("GIT_CONFIG_COUNT") or 0)
    env[f"GIT_CONFIG_KEY_{index}"], env[f"GIT_CONFIG_VALUE_{index}"] = key, value
    env["GIT_CONFIG_COUNT"] = str(index + 1)


def _answer(root: str, *arguments: str) -> str:
    return git.ask(root, *arguments).decode(errors="replace").strip()
