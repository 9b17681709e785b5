"""The declarations whose findings a change may alter. There are three kinds:

- Its *users* name the changed code, at any remove, and so may run it. To register a callback is
  not to use it: the users of a callback are the Go code that can get at it.
- A field or a variable is judged by all its uses. So where the change may alter what one holds, or
  who resets its state, all that names it is a user too.
- A helper is judged by what its callers supply and clear away. So all that the users name, at any
  remove, is checked as well.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby

from pushcheck.files import outline
from pushcheck.files.declarations import ONLY_WORDS, Declaration, selected_in, words
from pushcheck.files.edits import Change, changes
from pushcheck.files.keepers import Keepers
from pushcheck.files.mentions import Mentions
from pushcheck.files.workspace import Workspace
from pushcheck.model import Span

# Gives the callback that a place is in, if any, and the places where Go code may get at that.
type CallbackFinder = Callable[[Span], tuple[Span, Iterable[Span]] | None]

_CALLBACK = rb"\([^,()]*\bLState\s*\)\s*int\s*\Z"
_ONLY_USED = rb"(?<![\w\x80-\xff])%s(?=\s*+[.(])" % outline.NAME
_CALLS_LUA = frozenset({b"Call", b"PCall", b"CallByParam"})


def of_change(
    workspace: Workspace, earlier: Mapping[str, bytes], callback_at: CallbackFinder
) -> set[Span] | None:
    """`earlier` has the former content of each changed Go file. None stands for everything."""
    mentions, found = Mentions(workspace, earlier), list[Change]()
    for path, old in earlier.items():
        folder, now = os.path.dirname(path), workspace.relevance.declarations(path)
        own = changes(old, now, workspace.read_if_possible(path), path)
        if own and not workspace.go_files(folder):
            return None  # no import leads to a package that is gone
        if own and (outline.names_state(old) or mentions.has_lua_around(path)):
            found += own
    users = _Users(workspace, mentions, callback_at).of(found)
    checked = _with_helpers(mentions, users) - {change.old for change in found}
    return {Span(each.path, each.start, each.end) for each in checked}


class _Users:
    def __init__(self, workspace: Workspace, mentions: Mentions, callback_at: CallbackFinder):
        self._workspace = workspace
        self._mentions = mentions
        self._keepers = Keepers(mentions)
        self._callback_at = callback_at
        self._found: set[Declaration] = set()
        self._passing: set[Declaration] = set()  # those that pass the change on to their own users
        self._callbacks: set[Span] = set()  # that the change reaches, in the others
        self._fields: set[tuple[str, bytes]] = set()  # that are shared, each with its package
        self._unshared: list[tuple[str, bytes]] = []  # code that the change reaches, with its file

    def of(self, changed: Iterable[Change]) -> set[Declaration]:
        for change in changed:
            self._start_from(change)
        followed: set[Declaration] = set()
        while self._unshared:
            while self._unshared:
                self._share_keepers(*self._unshared.pop())
            fresh = self._passing - followed
            followed |= fresh
            for folder, own in groupby(sorted(fresh, key=_folder), _folder):
                self._follow(folder, list(own))
        return self._found | set(self._callers_by_lua_name())

    def _start_from(self, change: Change) -> None:
        self._found.update(change.versions)
        changed = change.versions[-1]
        self._reach(changed, change.span)
        is_constant = changed.code.startswith(b"const")  # which may join an enum
        lines = change.lines
        self._unshared.append((changed.path, lines))  # with those that are gone
        for each in self._mentions.named_by(changed.path, words(lines)):
            is_handled = each.is_variable and not each.names.isdisjoint(_handled(lines))
            if is_handled or (is_constant and not each.is_function):
                self._reach(each)
            elif _is_callback(each):  # its uses tell whether it is one
                self._reach(each, Span(each.path, each.end - 1, each.end))

    def _reach(self, user: Declaration, spot: Span | None = None) -> None:
        """It may do something else now, at one spot or anywhere."""
        self._found.add(user)
        if user in self._passing:
            return
        if not (spot and b"LState" in user.words and (found := self._callback_at(spot))):
            self._passing.add(user)
            self._unshared.append((user.path, user.code))
            return
        callback, ways_in = found
        if callback not in self._callbacks:
            self._callbacks.add(callback)
            code = user.code[callback.start - user.start : callback.end - user.start]
            self._unshared.append((user.path, code))
            for way in ways_in:
                for each in self._workspace.relevance.declarations(way.path):
                    if each.start <= way.start < each.end:
                        self._reach(each, way)

    def _reach_all(self, users: Iterable[Declaration], names: set[bytes]) -> None:
        for user in users:
            for spot in _spots(user, names) if user not in self._passing else ():
                self._reach(user, spot)

    def _follow(self, folder: str, used: list[Declaration]) -> None:
        mentions = self._mentions
        plain = _names(each for each in used if not each.receiver)
        methods = _names(each for each in used if each.receiver)
        with_state = _names(each for each in used if each.receiver and self._takes_state(each))
        self._reach_all(mentions.of_globals(folder, plain), plain)
        self._reach_all(mentions.of_members(folder, methods), methods)
        self._reach_all(mentions.of_members(folder, with_state, is_anywhere=True), with_state)

    def _takes_state(self, method: Declaration) -> bool:
        return not words(method.signature).isdisjoint(self._keepers.lua_types(method.path))

    def _share_keepers(self, path: str, code: bytes) -> None:
        """Code that empties a state can have it from any field or variable, such as a pool."""
        used = words(code)
        if not (b"LState" in used or self._workspace.may_touch_lua(path)):
            return
        empties = b"SetTop" in used or {b"GetTop", b"Pop"} <= used
        for folder in self._mentions.in_sight_of(path):
            keepers = self._keepers.in_package(folder, only_of_lua=not empties)
            names = keepers.keys() & used
            if names and not (empties or b"Pop" in used):
                names &= _handled(code)
            for name in names:
                for keeper in keepers[name]:
                    if name in keeper.names:
                        self._reach(keeper)
                    elif (folder, name) not in self._fields and name in selected_in(code):
                        self._fields.add((folder, name))
                        self._reach_all(self._mentions.of_members(folder, {name}), {name})

    def _callers_by_lua_name(self) -> Iterator[Declaration]:
        """The change may give a global of their package another callback."""
        for folder in set(map(_folder, self._passing)):
            found = self._mentions.lua_declarations(folder)
            yield from (each for each in found if not _CALLS_LUA.isdisjoint(each.words))


def _with_helpers(mentions: Mentions, users: set[Declaration]) -> set[Declaration]:
    found, pending = set(users), list(users)
    while pending:
        user = pending.pop()
        for each in mentions.named_by(user.path, user.words):
            if each not in found and _may_run(user, each):
                found.add(each)
                pending.append(each)
    return found


def _may_run(user: Declaration, named: Declaration) -> bool:
    if _is_callback(named):
        return not named.names.isdisjoint(user.called)
    if named.receiver:
        return not named.names.isdisjoint(user.selected)
    return named.is_function or named.is_variable


def _is_callback(declaration: Declaration) -> bool:
    return declaration.is_function and re.search(_CALLBACK, declaration.signature) is not None


def _handled(code: bytes) -> set[bytes]:
    """Its words, less those that it only calls, or of which it only takes a field or a method."""
    return words(re.sub(_ONLY_USED, b" ", code))


def _spots(user: Declaration, names: set[bytes]) -> Iterator[Span]:
    spaced = b" %s " % user.code.translate(ONLY_WORDS)
    for name in names & user.words:
        at = -1
        while (at := spaced.find(b" %s " % name, at + 1)) >= 0:
            yield Span(user.path, user.start + at, user.start + at + len(name))


def _names(declarations: Iterable[Declaration]) -> set[bytes]:
    return set[bytes]().union(*(each.names for each in declarations))


def _folder(declaration: Declaration) -> str:
    return os.path.dirname(declaration.path)
