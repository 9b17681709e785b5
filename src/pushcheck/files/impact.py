"""The declarations whose findings a change may alter: its users, and the helpers of those.

A helper counts because it is judged by what its callers supply and clear away.
"""

import os
from collections.abc import Callable, Mapping

from pushcheck.files import outline
from pushcheck.files.declarations import Declaration
from pushcheck.files.edits import Change, changes
from pushcheck.files.mentions import Mentions
from pushcheck.files.workspace import Workspace
from pushcheck.model import Span
lazy from pushcheck.files.users import Analysis, TooManyUsersError, Users


def of_change(
    workspace: Workspace, earlier: Mapping[str, bytes], start_analysis: Callable[[], Analysis]
) -> set[Span] | None:
    """`earlier` has the former content of each changed Go file. None stands for everything."""
    mentions, found = Mentions(workspace, earlier), list[Change]()
    for path, old in earlier.items():
        folder, now = os.path.dirname(path), workspace.relevance.declarations(path)
        own = changes(old, now, workspace.read_if_possible(path), path)
        if own and not workspace.go_files(folder):
            return None  # no import leads to a package that is gone
        had_lua = outline.names_state(old)
        if own and (had_lua or mentions.in_sight_of(path) or mentions.has_lua_above(folder)):
            found += own
    if not found:
        return set()
    analysis = start_analysis()
    try:
        users = Users(workspace, mentions, analysis, found).find()
    except TooManyUsersError:
        return None
    # What a helper leaves is followed past one caller that does not touch a state, and no further.
    edited = (each for change in found for each in change.versions)
    called = {each for user in edited for each in mentions.run_by(user)}
    near_lua = {each for each in users | called if workspace.may_touch_lua(each.path)}
    checked = (users | _with_helpers(mentions, analysis, near_lua)) - {each.old for each in found}
    return {Span(each.path, each.start, each.end) for each in checked}


def _with_helpers(
    mentions: Mentions, analysis: Analysis, users: set[Declaration]
) -> set[Declaration]:
    found, pending = set(users), list(users)
    while pending:
        for each in mentions.run_by(pending.pop()):
            if each not in found and (each.is_variable or _may_depend_on_callers(analysis, each)):
                found.add(each)
                pending.append(each)
    return found


def _may_depend_on_callers(analysis: Analysis, function: Declaration) -> bool:
    is_factory = b"LState" in function.words and analysis.may_be_given_behaviour(function)
    return is_factory or analysis.touches_state(function)
