"""A temporary repository for what a shallow or partial clone lacks.

A fetch into the clone itself would move the edge of its history, and would run the programs that
its configuration names.
"""

import os
from collections.abc import Iterable
from tempfile import TemporaryDirectory

from pushcheck.errors import UserError
from pushcheck.files import git
from pushcheck.files.paths import resolve

FETCH_SECONDS = 120


class Annex:
    """Commands that run in `folder` with `env` see the clone's objects and the fetched ones."""

    def __init__(self, clone: str) -> None:
        objects = git.own_path(clone, "objects").replace("\\", "\\\\").replace('"', '\\"')
        self.env = {"GIT_ALTERNATE_OBJECT_DIRECTORIES": f'"{objects}"'}
        self._online = {
            **git.settings(("remote.origin.url", _remote_url(clone)), *_credentials(clone)),
            "GIT_ALLOW_PROTOCOL": os.environ.get("GIT_ALLOW_PROTOCOL"),
            "GIT_INDEX_FILE": None,
            "GIT_TERMINAL_PROMPT": "0",
        }
        names = git.answer(clone, "rev-parse", "--show-object-format")
        self._temporary = TemporaryDirectory(prefix="pushcheck-")
        self.folder = self._temporary.name
        git.ask(self.folder, "init", "--quiet", "--template=", f"--object-format={names}")

    def close(self) -> None:
        self._temporary.cleanup()

    def answer(self, *arguments: str, otherwise: str = "git failed") -> str:
        return git.answer(self.folder, *arguments, otherwise=otherwise, env=self.env)

    def fetch(self, wanted: Iterable[str], *flags: str) -> None:
        command = ("fetch", "--quiet", "--no-tags", "--no-auto-gc", "--stdin", *flags, "origin")
        listed = os.fsencode("".join(f"{name}\n" for name in wanted))
        try:
            git.ask(self.folder, *command, env=self._online, stdin=listed, seconds=FETCH_SECONDS)
        except UserError as error:
            raise UserError(f"the fetch failed: {error}") from None


def _remote_url(clone: str) -> str:
    remotes = git.answer(clone, "remote").split()
    if not remotes:
        raise UserError("there is no remote to fetch it from")
    url = git.answer(
        clone, "remote", "get-url", "--", "origin" if "origin" in remotes else remotes[0]
    )
    return resolve(clone, url) if url.startswith(".") else url


def _credentials(clone: str) -> list[tuple[str, str]]:
    """The headers that a CI system's checkout keeps. They replace others: a server refuses two."""
    headers = git.own_settings(clone, r"^http\..*extraheader$")
    return [*((key, "") for key, _ in headers), *headers]
