"""The *users* of a change: the declarations that name it, at any remove, and so may run it.

It goes no further than a callback, whose users are only the Go code that can get at it, or than a
long function with no Lua in it, which no run follows. A field or a variable is judged by all its
uses. So where the change may alter what one holds, or who resets its state, those count too.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Protocol

from pushcheck.files.declarations import Declaration, handled_in, words
from pushcheck.files.edits import Change
from pushcheck.files.keepers import Keepers, Kept
from pushcheck.files.mentions import Mentions
from pushcheck.files.outline import NAME
from pushcheck.files.resets import Resets
from pushcheck.files.workspace import Workspace
from pushcheck.model import Span

MOST_USERS = 500
_MOST_CALLBACKS = 50  # the whole repository is searched for the Lua name of each

_HAS_MEMBERS = rb"type\s++%s\s++(?:struct|interface)\s*+\{\s*\n" % NAME
_MEMBER = rb'(%s(?:, *+%s)*+)(?:\(.*|\s++[^\s".{};](?:[^{};]|\{\})*+)' % (NAME, NAME)
_CALLS_LUA = {b"Call", b"PCall", b"CallByParam"}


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

    def may_be_given_behaviour(self, function: Declaration) -> bool:
        """As a parameter."""


class Users:
    def __init__(
        self,
        workspace: Workspace,
        mentions: Mentions,
        analysis: Analysis,
        changes: Sequence[Change],
    ) -> None:
        self._workspace = workspace
        self._mentions = mentions
        self._analysis = analysis
        self._changes = changes
        self._keepers = Keepers(mentions, Resets(mentions, changes))
        self._found: set[Declaration] = set()
        self._passing: set[Declaration] = set()  # those that pass the change on to their own users
        self._opaque: set[Declaration] = set()  # and those that do so only to users with a state
        self._unfollowed: set[Declaration] = set()  # of both
        self._callbacks: dict[Span, Declaration] = {}  # that the change reaches, in the others
        self._members: set[tuple[str, bytes]] = set()  # that are shared, each with its package
        self._alters_types = False  # so that any user may mean other fields, as if it were edited
        self._reached: dict[Declaration, bool] = {}  # code, and whether it counts as edited
        self._storing: set[Declaration] = set()  # code that may put the change in a keeper
        self._unshared: list[Declaration] = []  # of that

    def find(self) -> set[Declaration]:
        """The changes that go furthest come first, since each user is followed only once."""
        for alters_types in True, False:
            self._alters_types = alters_types
            for change in self._changes:
                if change.may_alter_types == alters_types:
                    self._start_from(change)
            self._spread()
        callers = set(self._callers_by_lua_name())
        # The other users of these states run as before, so the states that they use are not shared.
        # A function of a test does not count as a reset.
        for code, is_edited in list(self._reached.items()):
            if is_edited or code.receiver or not self._mentions.is_test(code.path):
                self._share(self._keepers.of_states(code, is_edited=is_edited))
        self._spread()
        return self._found | callers

    def _spread(self) -> None:
        while self._unshared or self._unfollowed:
            while self._unshared:
                self._share(self._keepers.of_functions(code := self._unshared.pop()))
                for setter in self._keepers.setters(code):
                    self._note_storing(setter)
            used, self._unfollowed = self._unfollowed, set()
            passing = used & self._passing
            self._follow(passing, lambda _: True)
            self._follow(used - passing, lambda user: b"LState" in user.words)

    def _start_from(self, change: Change) -> None:
        self._found.update(change.versions)
        changed, lines = change.versions[-1], change.lines
        named, handled = words(lines), handled_in(lines)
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

    def _reach_changed(self, change: Change) -> None:
        changed, spot, analysis = change.versions[-1], change.span, self._analysis
        if spot and (members := _declared_in(changed, change.lines)):
            self._share_members(changed.folder, members)
            return
        callback = spot and analysis.callback_at(spot)
        for each in change.around(callback[0]) if callback else change.versions:
            self._note(each, is_edited=True)
        if not change.old and changed.receiver and not analysis.touches_state(changed):
            self._reach_opaque(changed)  # most users of its name mean another method
        elif spot and (callback or not analysis.may_become_opaque(change)):
            self._reach(changed, spot)
        else:
            self._reach(changed)

    def _reach(self, user: Declaration, spot: Span | None = None) -> None:
        """It may do something else now, at one spot or anywhere."""
        if not self._may_lead_to_lua(user):
            return
        self._found.add(user)
        if len(self._found) > MOST_USERS or len(self._callbacks) > _MOST_CALLBACKS:
            raise TooManyUsersError
        is_called = spot is not None and _is_called(user, spot)
        if user in self._passing:
            pass
        elif spot and b"LState" in user.words and (found := self._analysis.callback_at(spot)):
            user = self._reach_callback(user, *found)
        elif spot and self._is_opaque_at(user, spot):
            self._reach_opaque(user)
        elif spot and (members := _declared_in(user, _line_of(user, spot))):
            self._share_members(user.folder, members)
            return
        else:
            self._passing.add(user)
            self._unfollowed.add(user)
        if self._workspace.may_touch_lua(user.path):
            self._note(user, is_edited=self._alters_types, is_called=is_called)

    def _note(self, code: Declaration, *, is_edited: bool, is_called: bool = False) -> None:
        """To call a function is not to store it, except in a literal."""
        is_new = code not in self._reached
        self._reached[code] = is_edited or self._reached.get(code, False)
        if is_edited or not is_called or (is_new and self._keepers.may_fit_literal(code)):
            self._note_storing(code)

    def _note_storing(self, code: Declaration) -> None:
        if code not in self._storing:
            self._storing.add(code)
            self._unshared.append(code)

    def _reach_opaque(self, user: Declaration) -> None:
        if user not in self._opaque and self._may_lead_to_lua(user):
            self._opaque.add(user)
            self._unfollowed.add(user)

    def _may_lead_to_lua(self, user: Declaration) -> bool:
        return b"LState" in user.words or self._mentions.has_lua_above(user.folder)

    def _is_opaque_at(self, user: Declaration, spot: Span) -> bool:
        is_in_body = user.is_function and spot.start > user.start + len(user.signature)
        return is_in_body and (user in self._opaque or self._analysis.is_opaque(user))

    def _reach_callback(
        self, home: Declaration, callback: Span, ways_in: list[Span]
    ) -> Declaration:
        if callback not in self._callbacks:
            self._callbacks[callback] = home.part(callback.start, callback.end)
            for way in ways_in:
                for each in self._workspace.relevance.declarations(way.path):
                    if each.start <= way.start < each.end:
                        self._reach(each, way)
        return self._callbacks[callback]

    def _follow(self, used: set[Declaration], counts: Callable[[Declaration], bool]) -> None:
        mentions = self._mentions
        for folder, own in _by_folder(used):
            plain = [each for each in own if not each.receiver]
            loose = _names(each for each in own if each.receiver and self._is_loose(each))
            others = _names(each for each in own if each.receiver) - loose
            for user in filter(counts, mentions.of_globals(folder, _names(plain))):
                for meant in plain:
                    spots = list(mentions.spots_of(user, meant))
                    self._reach_all(user, spots)
                    is_handed_on = not all(_is_called(user, spot) for spot in spots)
                    if is_handed_on and meant.is_function and b"LState" in meant.words:
                        self._note_storing(user)  # though its own file may show nothing of Lua
            for user in filter(counts, mentions.of_members(folder, loose, is_anywhere=True)):
                self._reach_all(user, user.spots(loose))
            for user in filter(counts, mentions.of_members(folder, others)):
                may_mean = partial(self._analysis.may_be_method_of, folder)
                self._reach_all(user, user.spots(others), may_mean)

    def _is_loose(self, method: Declaration) -> bool:
        """Types cannot lead to one that is gone, and any interface may have one for states."""
        lua_types = self._keepers.lua_types(method.path)
        return self._is_gone(method) or not words(method.signature).isdisjoint(lua_types)

    def _is_gone(self, declaration: Declaration) -> bool:
        return declaration not in self._workspace.relevance.declarations(declaration.path)

    def _reach_all(
        self, user: Declaration, spots: Iterable[Span], counts: Callable[[Span], bool] = bool
    ) -> None:
        for spot in spots:
            is_known = user in self._passing and (user in self._storing or _is_called(user, spot))
            if not is_known and counts(spot):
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
            self._reach_all(user, user.spots(fresh))

    def _callers_by_lua_name(self) -> Iterator[Declaration]:
        """The change may give a global of their package another callback."""
        for folder, own in _by_folder(each for each in self._passing if each.is_function):
            callers = list(self._mentions.in_package(folder, _CALLS_LUA))
            if callers and any(self._is_gone(f) or self._analysis.touches_state(f) for f in own):
                yield from callers


def _declared_in(owner: Declaration, lines: bytes) -> set[bytes]:
    """The fields or methods that some lines of a type declare, if that is all that they do."""
    if not re.match(_HAS_MEMBERS, owner.code) or b"LState" in lines:
        return set()
    found = [re.fullmatch(_MEMBER, line) for line in lines.splitlines() if line]
    return words(b" ".join(each[1] for each in found if each)) if all(found) else set()


def _is_called(user: Declaration, spot: Span) -> bool:
    return user.code.startswith(b"(", spot.end - user.start)


def _line_of(user: Declaration, spot: Span) -> bytes:
    code, at = user.code + b"\n", spot.start - user.start
    return code[code.rfind(b"\n", 0, at) + 1 : code.find(b"\n", at)].strip()


def _by_folder(declarations: Iterable[Declaration]) -> Iterator[tuple[str, list[Declaration]]]:
    folder_of = attrgetter("folder")
    groups = groupby(sorted(declarations, key=folder_of), folder_of)
    return ((folder, list(own)) for folder, own in groups)


def _names(declarations: Iterable[Declaration]) -> set[bytes]:
    return set[bytes]().union(*(each.names for each in declarations))
