"""Tells from the index of uses whether a call is made inside callbacks, or again and again outside.

No run ties such a call to its state, so any code on the way that may clear a state ends the search.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import resets, roles
from pushcheck.analysis.checks.fates import Fate, assumed, named, runs_once
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.models.standard import RUN_ONCE
from pushcheck.analysis.targets import target_of
from pushcheck.go import walk
from pushcheck.go.ir import Call, Operation
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Passed, Received
from pushcheck.go.uses import Use

_MOST_FUNCTIONS = 200
_BOUNDS_LIFE = ("new_state", "close")


class _Occasion(NamedTuple):
    function: Function | None  # that leads to the call. None if that is not known
    is_repeated: bool = False  # in one run of it
    is_detached: bool = False  # the call may come after it has returned


def fates(context: Context, role: Called | Received, kept: str) -> Iterator[Fate]:
    """Of slots that the call leaves on a callback's state. `kept` starts the reason."""
    call = role.call
    is_each = isinstance(call.callee, Variable) and call.callee.kind == "range"  # once for each
    is_started = isinstance(role, Called) and role.is_started
    pending = [_Occasion(call.site.scope.function, _is_in_loop(call) and not is_each, is_started)]
    seen, unknown = set(pending), Fate("undecided", f"{kept}, and may be run outside any callback")
    while pending:
        function, is_repeated, is_detached = below = pending.pop()
        if function is None or len(seen) > _MOST_FUNCTIONS:
            yield unknown
        elif roles.is_callback(context, function):
            yield unknown if is_detached else assumed("inside-callback", named(function))
        elif _may_clear(function):
            yield unknown
        elif (runs_again := _runs_again(context, function, is_repeated)) is not None:
            leak = Fate("leak", f"{kept}, and {named(function)} runs it outside any callback")
            yield leak if runs_again else unknown
        else:
            above = [_above(use, below) for use in context.once(roles.users, function)]
            pending += [each for each in dict.fromkeys(above) if each not in seen]
            seen.update(above)


def _may_clear(function: Function) -> bool:
    pops = reach.has_effect(function, "pop", "remove") or any(
        map(resets.only_pops, nearby(function))
    )
    return pops or resets.may_reset(function)


def _runs_again(context: Context, function: Function, is_repeated: bool) -> bool | None:
    """Whether it is sure to make the call many times on one state. None if its users decide."""
    bounds = list(filter(_may_make_or_close, reach.calls_in(function)))
    if bounds or runs_once(function):
        return is_repeated and not any(map(_is_in_loop, bounds))
    return None if context.once(roles.users, function) else function.is_exported


def _may_make_or_close(call: Call) -> bool:
    target = target_of(call)
    near = (each for callee in target.functions for each in nearby(callee))
    return target.model.effect in _BOUNDS_LIFE or any(
        reach.has_effect(each, *_BOUNDS_LIFE) for each in near
    )


def _above(use: Use, below: _Occasion) -> _Occasion:
    role = use.role
    if isinstance(role, Called) and use.is_sure:
        is_repeated = below.is_repeated or _is_in_loop(role.call)
        return _Occasion(use.user, is_repeated, below.is_detached or role.is_started)
    if isinstance(role, Passed) and _serves_requests(role.call):
        return _Occasion(use.user, is_repeated=True, is_detached=True)
    return _Occasion(None)


def _serves_requests(call: Call) -> bool:
    """Whether it is of a library that may keep a function, and has nothing to do with Lua."""
    target = target_of(call)
    is_library = target.kind == "unseen" or target.model.effect == "harmless"
    given = map(call.argument_type, range(len(call.arguments)))
    return is_library and target.name not in RUN_ONCE and not any(map(states.is_state, given))


def _is_in_loop(call: Call) -> bool:
    return call.site.scope.is_in_loop


def nearby(function: Function) -> list[Function]:
    """Itself, its helpers and theirs."""
    helpers = reach.callees(function)
    return list(dict.fromkeys([function, *helpers, *chain(*map(reach.callees, helpers))]))


def waits(function: Function) -> bool:
    """For a channel, or for a group of goroutines."""
    inside = walk.expressions(reach.body_of(function).block)
    receives = any(isinstance(each, Operation) and each.operator == "receive" for each in inside)
    return receives or waits_for_group(function)


def waits_for_group(starter: Function | None) -> bool:
    calls = reach.calls_in(starter) if starter else []
    return any(target_of(call).name == "sync.WaitGroup.Wait" for call in calls)
