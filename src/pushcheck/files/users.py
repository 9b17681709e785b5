"""The *users* of a change: the declarations that name it, at any remove, and so may run it.

It goes no further than a callback, whose users are only the Go code that can get at it, or than a
long function with no Lua in it, which no run follows. A field or a variable is judged by all its
uses. So where the change may alter what one holds, or who resets its state, those count too.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Protocol

from pushcheck.files.declarations import Declaration, handled_in, offsets, words
from pushcheck.files.edits import Change
from pushcheck.files.keepers import Keepers, Kept
from pushcheck.files.mentions import Mentions
from pushcheck.files.outline import NAME
from pushcheck.files.workspace import Workspace
from pushcheck.model import Span

MOST_USERS = 500
_MOST_CALLBACKS = 50  # the whole repository is searched for the Lua name of each

_HAS_MEMBERS = rb"type\s++%s\s++(?:struct|interface)\s*+\{\s*\n" % NAME
_MEMBER = rb'(%s(?:, *+%s)*+)(?:\(.*|\s++[^\s".{};](?:[^{};]|\{\})*+)' % (NAME, NAME)
_REMOVES = frozenset({b"SetTop", b"GetTop", b"Pop"})
_CALLS_LUA = frozenset({b"Call", b"PCall", b"CallByParam"})


class TooManyUsersError(Exception):
    """It is quicker to check everything, since several processes can share that."""


class Analysis(Protocol):
    """What text cannot show."""

    def callback_at(self, spot: Span) -> tuple[Span, list[Span]] | None:
        """The one whose body has a spot, and the places where Go code may get at it."""

    def is_opaque(self, function: Declaration) -> bool:
        """Whether a run would follow it only to give it a state, or a function that has one."""

    def may_become_opaque(self, change: Change) -> bool:
        """Whether a function that is so now may not have been so before."""

    def is_run_unnamed(self, method: Change) -> bool:
        """Whether it may push for the standard library, as `String` may when `fmt` runs it."""

    def may_be_method_of(self, folder: str, name: Span) -> bool:
        """Not if the types show it to be a field, or a method of another package."""

    def touches_state(self, function: Declaration) -> bool: ...


class Users:
    def __init__(self, workspace: Workspace, mentions: Mentions, analysis: Analysis) -> None:
        self._workspace = workspace
        self._mentions = mentions
        self._analysis = analysis
        self._keepers = Keepers(mentions)
        self._found: set[Declaration] = set()
        self._passing: set[Declaration] = set()  # those that pass the change on to their own users
        self._opaque: set[Declaration] = set()  # and those that do so only to users with a state
        self._callbacks: set[Span] = set()  # that the change reaches, in the others
        self._members: set[tuple[str, bytes]] = set()  # that are shared, each with its package
        self._unshared: list[tuple[str, bytes]] = []  # code that the change reaches, with its file

    def of(self, changed: Iterable[Change]) -> set[Declaration]:
        for change in changed:
            self._start_from(change)
        passed, seen = set[Declaration](), set[Declaration]()
        while self._unshared:
            while self._unshared:
                self._share(self._keepers.changed_by(*self._unshared.pop()))
            passing, opaque = self._passing - passed, self._opaque - seen
            passed, seen = passed | passing, seen | opaque
            self._follow(passing, lambda user: user not in self._passing)
            self._follow(opaque, lambda user: b"LState" in user.words)
        return self._found | set(self._callers_by_lua_name())

    def _start_from(self, change: Change) -> None:
        self._found.update(change.versions)
        changed, lines = change.versions[-1], change.lines
        named, handled = words(lines), handled_in(lines)
        may_drop_reset = change.old and not _REMOVES.isdisjoint(named)
        self._unshared.append((changed.path, change.versions[0].code if may_drop_reset else lines))
        for each in self._getters(change.versions[0]) if may_drop_reset else ():
            self._unshared.append((each.path, each.code))
        self._reach_changed(change)
        if changed.receiver and self._analysis.is_run_unnamed(change):
            for owner in self._mentions.named_by(changed.path, {changed.receiver}):
                self._reach(owner)
        is_constant = changed.code.startswith(b"const")  # which may join an enum
        for each in self._mentions.named_by(changed.path, named):
            is_handled = each.is_variable and not each.names.isdisjoint(handled)
            if is_handled or (is_constant and not each.is_function):
                self._reach(each)
            elif each.is_callback:  # its uses tell whether it is one
                self._reach(each, Span(each.path, each.end - 1, each.end))

    def _getters(self, user: Declaration) -> Iterator[Declaration]:
        """The functions from which it may have got a state."""
        named = self._mentions.named_by(user.path, user.called)
        return (each for each in named if each.is_function and b"LState" in each.result_words)

    def _reach_changed(self, change: Change) -> None:
        changed, spot, analysis = change.versions[-1], change.span, self._analysis
        if spot and (members := _declared_in(changed, change.lines)):
            self._share_members(changed.folder, members)
        elif not change.old and changed.receiver and not analysis.touches_state(changed):
            self._reach_opaque(changed)  # most users of its name mean another method
        elif spot and (analysis.callback_at(spot) or not analysis.may_become_opaque(change)):
            self._reach(changed, spot)
        else:
            self._reach(changed)

    def _reach(self, user: Declaration, spot: Span | None = None) -> None:
        """It may do something else now, at one spot or anywhere."""
        if user in self._passing or not self._may_lead_to_lua(user):
            return
        self._found.add(user)
        if len(self._found) > MOST_USERS or len(self._callbacks) > _MOST_CALLBACKS:
            raise TooManyUsersError
        if spot and b"LState" in user.words and (found := self._analysis.callback_at(spot)):
            self._reach_callback(user, *found)
        elif spot and self._is_opaque_at(user, spot):
            self._reach_opaque(user)
        elif spot and (members := _declared_in(user, _line_of(user, spot))):
            self._share_members(user.folder, members)
        else:
            self._passing.add(user)
            self._unshared.append((user.path, user.code))

    def _reach_opaque(self, user: Declaration) -> None:
        if user not in self._opaque and self._may_lead_to_lua(user):
            self._opaque.add(user)
            self._unshared.append((user.path, user.code))

    def _may_lead_to_lua(self, user: Declaration) -> bool:
        return b"LState" in user.words or self._mentions.has_lua_above(user.folder)

    def _is_opaque_at(self, user: Declaration, spot: Span) -> bool:
        is_in_body = user.is_function and spot.start > user.start + len(user.signature)
        return is_in_body and (user in self._opaque or self._analysis.is_opaque(user))

    def _reach_callback(self, home: Declaration, callback: Span, ways_in: list[Span]) -> None:
        if callback in self._callbacks:
            return
        self._callbacks.add(callback)
        code = home.code[callback.start - home.start : callback.end - home.start]
        self._unshared.append((home.path, code))
        for way in ways_in:
            for each in self._workspace.relevance.declarations(way.path):
                if each.start <= way.start < each.end:
                    self._reach(each, way)

    def _follow(self, used: set[Declaration], counts: Callable[[Declaration], bool]) -> None:
        mentions, by_folder = self._mentions, attrgetter("folder")
        for folder, group in groupby(sorted(used, key=by_folder), by_folder):
            own = list(group)
            plain = _names(each for each in own if not each.receiver)
            loose = _names(each for each in own if each.receiver and self._is_loose(each))
            others = _names(each for each in own if each.receiver) - loose
            for user in filter(counts, mentions.of_globals(folder, plain)):
                self._reach_all(user, _spots(user, plain))
            for user in filter(counts, mentions.of_members(folder, loose, is_anywhere=True)):
                self._reach_all(user, _spots(user, loose))
            for user in filter(counts, mentions.of_members(folder, others)):
                may_mean = partial(self._analysis.may_be_method_of, folder)
                self._reach_all(user, filter(may_mean, _spots(user, others)))

    def _is_loose(self, method: Declaration) -> bool:
        """Types cannot lead to one that is gone, and any interface may have one for states."""
        lua_types = self._keepers.lua_types(method.path)
        return self._is_gone(method) or not words(method.signature).isdisjoint(lua_types)

    def _is_gone(self, declaration: Declaration) -> bool:
        return declaration not in self._workspace.relevance.declarations(declaration.path)

    def _reach_all(self, user: Declaration, spots: Iterable[Span]) -> None:
        for spot in spots:
            self._reach(user, spot)

    def _share(self, kept: Iterable[Kept]) -> None:
        for folder, declarations, fields in kept:
            for each in declarations:
                self._reach(each)
            self._share_members(folder, fields)

    def _share_members(self, folder: str, names: set[bytes]) -> None:
        fresh = {name for name in names if (folder, name) not in self._members}
        self._members.update((folder, name) for name in fresh)
        for user in self._mentions.of_members(folder, fresh):
            self._reach_all(user, _spots(user, fresh))

    def _callers_by_lua_name(self) -> Iterator[Declaration]:
        """The change may give a global of their package another callback."""
        functions = (each for each in self._passing if each.is_function)
        setters = (f for f in functions if self._is_gone(f) or self._analysis.touches_state(f))
        for folder in {each.folder for each in setters}:
            found = self._mentions.lua_declarations(folder, with_tests=True)
            yield from (each for each in found if not _CALLS_LUA.isdisjoint(each.words))


def _declared_in(owner: Declaration, lines: bytes) -> set[bytes]:
    """The fields or methods that some lines of a type declare, if that is all that they do."""
    if not re.match(_HAS_MEMBERS, owner.code) or b"LState" in lines:
        return set()
    found = [re.fullmatch(_MEMBER, line) for line in lines.splitlines() if line]
    return words(b" ".join(each[1] for each in found if each)) if all(found) else set()


def _line_of(user: Declaration, spot: Span) -> bytes:
    code, at = user.code + b"\n", spot.start - user.start
    return code[code.rfind(b"\n", 0, at) + 1 : code.find(b"\n", at)].strip()


def _spots(user: Declaration, names: set[bytes]) -> Iterator[Span]:
    for name in names & user.words:
        for at in offsets(name, user.code):
            yield Span(user.path, user.start + at, user.start + at + len(name))


def _names(declarations: Iterable[Declaration]) -> set[bytes]:
    return set[bytes]().union(*(each.names for each in declarations))
