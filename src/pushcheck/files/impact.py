"""Which other files a change may break, told from bytes alone.

A change travels by name: from a helper or a constant to each declaration that mentions it, in its
package or in one that imports it, and on from there.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from pushcheck.files import outline
from pushcheck.files.workspace import Workspace

_NUMBER = rb"\biota\b|=[ \t]*+[\w(+-]"
_INT_RESULT = rb"\)\s*+\(?\s*+(?:\w++\s++)?int\b"
_CALLBACK = rb"\([^,()]*LState\s*\)\s*int\s*\Z"


class _Symbol(NamedTuple):
    folder: str
    name: bytes
    is_method: bool  # reached through a value, so its user need not import its package
    is_public: bool
    is_callback: bool  # so that a mention which is no call merely registers it


class Impact:
    def __init__(self, workspace: Workspace, changed: Collection[str]) -> None:
        self._workspace = workspace
        self._changed = changed
        self._declarations: dict[str, list[bytes]] = {}

    def may_reach_others(self) -> bool:
        """Whether it is worth asking git what has changed."""
        return any(
            symbol.is_public or any(user not in self._changed for user in self._users(symbol))
            for path in sorted(self._changed)
            for symbol in self._symbols(path, self._declarations_in(path))
        )

    def dependents(self, before: Callable[[str], bytes]) -> set[str]:
        pending: set[_Symbol] = set()
        for path in self._changed:
            if (old := before(path)) != self._workspace.read_if_possible(path):
                kept = set(map(_without_layout, outline.declarations(old)))
                edited = (d for d in self._declarations_in(path) if _without_layout(d) not in kept)
                pending.update(self._symbols(path, edited))

        seen, reached = set(pending), set()
        while pending:
            symbol = pending.pop()
            for user in self._users(symbol):
                reached.add(user)
                using = (d for d in self._declarations_in(user) if symbol.name in d)
                relaying = (d for d in using if _relays(d, symbol))
                further = set(self._symbols(user, relaying)) - seen
                seen |= further
                pending |= further
        return reached.difference(self._changed)

    def _declarations_in(self, path: str) -> list[bytes]:
        if path not in self._declarations:
            self._declarations[path] = outline.declarations(self._workspace.read_if_possible(path))
        return self._declarations[path]

    def _symbols(self, path: str, declarations: Iterable[bytes]) -> Iterator[_Symbol]:
        folder, importable = os.path.dirname(path), not path.endswith("_test.go")
        for declaration in declarations:
            if self._may_affect_a_count(declaration, path):
                is_method = re.match(rb"func\s*\(", declaration) is not None
                is_callback = re.search(_CALLBACK, _signature(declaration)) is not None
                for name in outline.declared_names(declaration):
                    exported = name.decode(errors="replace")[0].isupper()
                    yield _Symbol(folder, name, is_method, importable and exported, is_callback)

    def _may_affect_a_count(self, declaration: bytes, path: str) -> bool:
        if declaration.startswith(b"const"):
            return re.search(_NUMBER, declaration) is not None
        if self._workspace.may_touch_lua(path):
            return True
        signature = _signature(declaration)
        return declaration.startswith(b"func") and (
            re.search(_INT_RESULT, signature) is not None
            or self._workspace.relevance.holds_state(signature, path)
        )

    def _users(self, symbol: _Symbol) -> Iterator[str]:
        workspace, folder = self._workspace, symbol.folder
        for path in (
            workspace.repository_files() if symbol.is_public else workspace.go_files(folder)
        ):
            if _mentions(workspace.read_if_possible(path), symbol.name) and (
                os.path.dirname(path) == folder
                or folder in workspace.relevance.imported_folders(path)
                or (symbol.is_method and workspace.may_touch_lua(path))
            ):
                yield path


def _relays(declaration: bytes, symbol: _Symbol) -> bool:
    """Whether a declaration that mentions a symbol passes a change in it on to its own users."""
    code = outline.code_only(declaration)
    if symbol.is_callback and code.startswith(b"func"):
        return _mentions(code.partition(b"{")[2], symbol.name, then=b"(")
    return _mentions(code, symbol.name)


def _mentions(code: bytes, name: bytes, then: bytes = b"") -> bool:
    """Compiles no pattern, since there may be thousands of names."""
    at = -1
    while (at := code.find(name + then, at + 1)) >= 0:
        end = at + len(name)
        if not (code[at - 1 : at].isalnum() or code[end : end + 1].isalnum()):
            return True
    return False


def _signature(declaration: bytes) -> bytes:
    return re.split(rb"\{\s", declaration, maxsplit=1)[0]


def _without_layout(declaration: bytes) -> bytes:
    return b"".join(re.sub(rb"(?m)^\s*//(?!pushcheck:).*", b"", declaration).split())
