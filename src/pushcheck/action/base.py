"""How the checkout stands to the event: the commit that it started from, and whose code it is."""

import os
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Any

from pushcheck.errors import UserError
from pushcheck.files import git
from pushcheck.files.annex import Annex

DEPTHS = (20, 200, 2000)  # commits, in search of a merge base
_NOT_THE_PULL_REQUEST = "the checkout is neither the pull request's head nor its merge"


def find(root: str, event: str, payload: Mapping[str, Any]) -> str | None:
    """None for an event that introduces nothing. Raises UserError if the base cannot be had."""
    try:
        if "pull_request" in payload:
            return _of_pull_request(root, event, payload["pull_request"])
        if event == "merge_group":
            return str(payload["merge_group"]["base_sha"])
        if event == "push":
            return _of_push(root, payload)
    except KeyError as missing:  # tools that run workflows locally write partial payloads
        raise UserError(f"the event does not give {missing}") from None
    return None


def upload_target(root: str, event: str, payload: Mapping[str, Any]) -> dict[str, str]:
    """The `ref` and `sha` to file results under, where the uploader would take the wrong ones.

    Under pull_request_target it takes the default branch, whatever is checked out.
    """
    if event != "pull_request_target" or (commit := head(root)) == os.environ["GITHUB_SHA"]:
        return {}
    pull = payload["pull_request"]
    if commit == pull["head"]["sha"]:
        return {"ref": f"refs/pull/{pull['number']}/head", "sha": commit}
    if _parents(root)[1:] == [pull["head"]["sha"]]:
        return {"ref": f"refs/pull/{pull['number']}/merge", "sha": commit}
    raise UserError(_NOT_THE_PULL_REQUEST)


def head(root: str) -> str:
    return git.answer(root, "rev-parse", "HEAD")


def _parents(root: str) -> list[str]:
    # A shallow clone hides a commit's parents from every other command.
    headers = git.answer(root, "cat-file", "commit", "HEAD").partition("\n\n")[0].split("\n")
    return [line.removeprefix("parent ") for line in headers if line.startswith("parent ")]


def _of_pull_request(root: str, event: str, pull: Mapping[str, Any]) -> str:
    parents, tip = _parents(root), pull.get("head", {}).get("sha")
    if parents[1:] == [tip]:
        return parents[0]  # the payload's base may be older than this
    # This event checks out the default branch, in which nothing would be new.
    if event == "pull_request_target" and head(root) != tip:
        raise UserError(_NOT_THE_PULL_REQUEST)
    return _merge_base(root, pull["base"]["sha"], pull["base"]["sha"])


def _of_push(root: str, push: Mapping[str, Any]) -> str:
    created = not push["before"].strip("0")
    if created or push.get("forced"):  # a rebase brings in all that the default branch has gained
        branch = push["repository"]["default_branch"]
        if push["ref"] != f"refs/heads/{branch}":
            return _merge_base(root, f"refs/remotes/origin/{branch}", f"refs/heads/{branch}")
    if created:
        raise UserError("this is the first push to the default branch")
    return str(push["before"])


def _merge_base(root: str, name_here: str, name_at_origin: str) -> str:
    with suppress(UserError):
        return git.merge_base(root, name_here)
    # Where the history is cut off. HEAD itself may be a commit that the job made.
    ends = git.answer(root, "rev-list", "--max-parents=0", "HEAD").split()
    with closing(Annex(root)) as annex:
        for depth in DEPTHS:
            wanted = [f"+{name_at_origin}:refs/base", *ends]
            annex.fetch(wanted, f"--depth={depth}", "--filter=tree:0")
            with suppress(UserError):
                return annex.answer("merge-base", "refs/base", head(root))
    raise UserError(f"'{name_at_origin}' and HEAD have none of {DEPTHS[-1]} commits in common")
