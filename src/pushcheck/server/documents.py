"""The open Go files, and the order in which they are checked."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from tempfile import gettempdir
from urllib.parse import quote

from pygls.uris import to_fs_path

from pushcheck.server import preview, processes
from pushcheck.server.worker import Outcome
from pushcheck.session.options import Options


@dataclass
class Document:
    """One version of an open file."""

    uri: str
    version: int
    path: str
    source: bytes
    earlier: Outcome | None = None  # of the latest version before it that was checked whole
    outcome: Outcome | None = None
    with_names: asyncio.Task[Outcome] | None = None  # a second check, once somebody asks for it
    settled: asyncio.Event = field(default_factory=asyncio.Event)  # checked, edited or closed


class Documents:
    def __init__(self, on_checked: Callable[[Document, Outcome], None]) -> None:
        self._on_checked = on_checked
        self._open: dict[str, Document] = {}  # the one edited last comes last
        self._round: asyncio.Task[None] | None = None

    def put(self, uri: str, version: int, text: str) -> None:
        if path := _go_path(uri):
            last = self._forget(uri)
            earlier = (last.outcome or last.earlier) if last and last.path == path else None
            self._open[uri] = Document(uri, version, path, text.encode(errors="replace"), earlier)
            self.check_again()

    def close(self, uri: str) -> None:
        self._forget(uri)
        self.check_again()  # its unsaved edits are gone

    def uris(self) -> dict[str, str]:
        """By path. The editor may know a file by a link."""
        return {document.path: document.uri for document in self._open.values()}

    async def checked(self, uri: str) -> Document | None:
        """A file once its present text is checked, or None if it is edited or closed before."""
        if document := self._open.get(uri):
            await document.settled.wait()
        return document if self._open.get(uri) is document else None

    async def with_names(self, document: Document) -> Outcome:
        """Only a hover shows the names and signatures of callbacks, so no edit waits for them."""
        if not document.with_names:
            check = self._check(document, Options(callbacks=True))
            document.with_names = asyncio.create_task(check)
        return await asyncio.shield(document.with_names)  # other hovers may wait for it too

    def check_again(self) -> None:
        """Any file may hold a helper of any other, so a change makes every outcome stale."""
        if self._round:
            self._round.cancel()
        self._round = asyncio.create_task(self._check_all())

    async def _check_all(self) -> None:
        latest_first = list(reversed(self._open.values()))
        for document in sorted(latest_first, key=lambda document: document.settled.is_set()):
            await self._preview(document)
            document.outcome = await self._check(document, Options())
            document.with_names = None
            document.settled.set()
            self._on_checked(document, document.outcome)

    async def _preview(self, document: Document) -> None:
        earlier, is_large = document.earlier, len(document.source) >= preview.LARGE_BYTES
        if earlier and is_large and not document.outcome:
            change = preview.change_since(earlier, document.path, document.source)
            fresh = await self._check(document, Options(within=change.new, jobs=1))
            self._on_checked(document, preview.combined(earlier, change, fresh))

    async def _check(self, own: Document, options: Options) -> Outcome:
        """Its own text comes last, since a file may be open under two names."""
        buffers = {document.path: document.source for document in (*self._open.values(), own)}
        return await processes.check(own.path, buffers, options)

    def _forget(self, uri: str) -> Document | None:
        if document := self._open.pop(uri, None):
            document.settled.set()
        return document


def _go_path(uri: str) -> str | None:
    """None for what is not Go in the work tree, such as the old side of a diff."""
    if uri.startswith("untitled:"):  # never saved, so it is a package of its own
        return os.path.realpath(os.path.join(gettempdir(), quote(uri, safe=""), "untitled.go"))
    path = to_fs_path(uri)
    return os.path.realpath(path) if path and path.endswith(".go") else None
