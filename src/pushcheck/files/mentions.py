"""Follows names from declaration to declaration. Scopes are left aside, which can only add more."""

import re
from collections.abc import Callable, Iterable

from pushcheck.files.declarations import Declaration

_CALLBACK = rb"\([^,()]*\bLState\s*\)\s*int\s*\Z"


def is_callback(declaration: Declaration) -> bool:
    return declaration.is_function and re.search(_CALLBACK, declaration.signature) is not None


def words_of(declarations: Iterable[Declaration]) -> set[bytes]:
    return set[bytes]().union(*(each.words for each in declarations))


def users(used: Iterable[Declaration], among: Iterable[Declaration]) -> set[Declaration]:
    """Some declarations, and those that use them, at any remove."""
    found = set(used)
    fresh, others = set(found), set(among) - found
    while fresh:
        fresh = set(filter(_user_test(fresh), others))
        found |= fresh
        others -= fresh
    return found


def used_by(users: Iterable[Declaration], among: Iterable[Declaration]) -> set[Declaration]:
    """Some declarations, and those that they use, at any remove. A type brings its methods."""
    found = set(users)
    fresh, others = set(found), set(among) - found
    while fresh:
        words = words_of(fresh)
        fresh = {each for each in others if _is_used(each, words, fresh)}
        found |= fresh
        others -= fresh
    return found


def _is_used(declaration: Declaration, words: set[bytes], users: Iterable[Declaration]) -> bool:
    names = declaration.names
    if names.isdisjoint(words):
        return declaration.receiver in words and not is_callback(declaration)
    return not is_callback(declaration) or any(_calls(each, names) for each in users)


def _user_test(used: Iterable[Declaration]) -> Callable[[Declaration], bool]:
    """Code that only registers a callback does not run it, so it is no user of it."""
    names: set[bytes] = set()
    callbacks: set[bytes] = set()
    for each in used:
        (callbacks if is_callback(each) else names).update(each.names)
    return lambda user: not names.isdisjoint(user.words) or _calls(user, callbacks)


def _calls(declaration: Declaration, names: set[bytes]) -> bool:
    return not (names.isdisjoint(declaration.words) or names.isdisjoint(declaration.called))
