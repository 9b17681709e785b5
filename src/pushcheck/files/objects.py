"""The trees and blobs of one commit, from one `git cat-file` or else from the remote."""

import os
from collections.abc import Callable
from contextlib import ExitStack

from pushcheck.errors import UserError, shown
from pushcheck.files import git
from pushcheck.files.paths import resolve
from pushcheck.files.storage import HEAD_BYTES, MAX_FILE_BYTES, FileTooLarge
lazy from pushcheck.files.annex import Annex


class Objects:
    def __init__(self, root: str, revision: str, is_source: Callable[[str], bool]) -> None:
        """`is_source` picks the files that are worth fetching together, once one is missing."""
        self._root = root
        self._revision = revision
        self._is_source = is_source
        self._resources = ExitStack()
        self._start(root, {})

    def close(self) -> None:
        self._resources.close()

    def get(self, name: str, path: str) -> tuple[bytes, bytes]:
        """An object's id in hexadecimal, and its content."""
        try:
            found = self._request(name) or self._fetch(name)
        except UserError as error:
            raise UserError(f"git lacks an earlier version of {shown(path)}; {error}") from None
        if found[1] is None:
            raise FileTooLarge(path)
        return found[0], found[1]

    def _start(self, folder: str, env: dict[str, str]) -> None:
        self._git = git.start(folder, "cat-file", "--batch", env=env)
        # Not enter_context, which imports `inspect` and so adds a twentieth to the hook's time.
        self._resources.callback(self._git.__exit__, None, None, None)
        self._resources.callback(self._git.kill)

    def _request(self, name: str) -> tuple[bytes, bytes | None] | None:
        """A file past the size limit has no content."""
        requests, replies = self._git.stdin, self._git.stdout
        assert requests and replies
        try:
            os.write(requests.fileno(), os.fsencode(name) + b"\n")
            object_id, kind, size = replies.readline().split()
            remaining = int(size) + 1  # a newline follows the content
        except OSError, ValueError:  # it answers "missing", or in a partial clone it exits
            return None
        if remaining - 1 <= MAX_FILE_BYTES or kind == b"tree":
            return object_id, replies.read(remaining)[:-1]
        for start in range(0, remaining, HEAD_BYTES):
            replies.read(min(HEAD_BYTES, remaining - start))
        return object_id, None

    def _fetch(self, name: str) -> tuple[bytes, bytes | None]:
        self.close()
        annex = Annex(self._root)
        self._resources.callback(annex.close)
        commit = git.answer(self._root, "rev-parse", "--verify", self._revision)
        listing = ("ls-tree", "-r", "-z", commit)
        try:
            entries = annex.answer(*listing)
        except UserError:
            annex.fetch([commit], "--depth=1", "--filter=blob:none")
            entries = annex.answer(*listing)
        wanted = {name}
        for entry in entries.split("\0")[:-1]:
            about, _, path = entry.partition("\t")
            if self._is_source(resolve(self._root, path)):
                wanted.add(about.split()[-1])
        reached = annex.answer("rev-list", "--objects", "--missing=print", commit + "^{tree}")
        missing = {line[1:] for line in reached.split("\n") if line.startswith("?")}
        if wanted & missing:
            annex.fetch(wanted & missing, "--filter=blob:none")
        self._start(annex.folder, annex.env)
        if found := self._request(name):
            return found
        raise UserError("the remote lacks it too")
