"""Which code may clear a state's stack for others. `analysis/checks/resets.py` says which does."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from pushcheck.files.declarations import Declaration, depths, words
from pushcheck.files.edits import Change
from pushcheck.files.mentions import Mentions


class Resets:
    """Before the changes or after them."""

    def __init__(self, mentions: Mentions, changes: Sequence[Change]) -> None:
        self._mentions = mentions
        self._former = [each.old for each in changes if each.old and each.old.is_function]
        self._edited = {each.old for each in changes if each.old and _edits_reset(each)}
        self._callees = cache(self._find_callees)

    def are_in(self, user: Declaration) -> bool:
        """Whether it has one, or runs one that the changes touch."""
        return _empties(user) or (
            bool(self._edited) and not self._edited.isdisjoint(self._run(user))
        )

    def are_run_by(self, user: Declaration) -> bool:
        return any(map(_empties, self._run(user)))

    def _run(self, user: Declaration) -> Iterator[Declaration]:
        """Itself, and what it may call at any remove."""
        pending, seen = [user], {user}
        while pending:
            yield (current := pending.pop())
            fresh = self._callees(current) - seen
            seen |= fresh
            pending += fresh

    def _find_callees(self, user: Declaration) -> set[Declaration]:
        former = (each for each in self._former if not each.names.isdisjoint(user.called))
        return {*former, *self._mentions.called_by(user)}


def may_only_pop(user: Declaration) -> bool:
    """Whether it, or a literal in it, may pop a state on which it does not call Lua."""
    pops = re.finditer(rb"([\w.\x80-\xff]*)\bPop\b", user.code) if b"Pop" in user.words else ()
    return not all(_follows_call(each[1], user.code[: each.start()]) for each in pops)


def _follows_call(state: bytes, before: bytes) -> bool:
    """In the same block, or in one around it."""
    calls = rb"(?<![\w.\x80-\xff])%s(?:Call|PCall|CallByParam)\(" % re.escape(state)
    since_literal = before[before.rfind(b"func") + 1 :]
    after = (since_literal[each.start() :] for each in re.finditer(calls, since_literal))
    return state[:-1] != b"" and any(min(depths(each)) >= 0 for each in after)


def _empties(user: Declaration) -> bool:
    return b"SetTop" in user.words or {b"GetTop", b"Pop"} <= user.words


def _edits_reset(change: Change) -> bool:
    is_named = not words(change.lines).isdisjoint((b"SetTop", b"GetTop", b"Pop"))
    return is_named and _empties(change.versions[0])
