"""Tells from the index of uses whether a call is made inside callbacks, or again and again outside.

No run ties such a call to its state, so any code on the way that may clear a state ends the search.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from pushcheck.analysis import reach
from pushcheck.analysis.checks import holders, resets, roles
from pushcheck.analysis.checks.fates import Fate, assumed, named
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import containers, inference, uses, walk
from pushcheck.go.ir import Assign, Block, Call, Loop, Operation
from pushcheck.go.places import Place
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.go.usage import Called, Passed, Received
from pushcheck.go.uses import Use

_MOST_FUNCTIONS = 200
_BOUNDS_LIFE = ("new_state", "close")


class Origin(NamedTuple):
    """What is known of where a call gets the value that it runs."""

    registry: Place
    removers: frozenset[Function]  # that may take the value out again
    holder: Variable | None  # that leads to the registry, if that is a field
    is_sure: bool  # it can get this very value, on a state that has been used before


class _Occasion(NamedTuple):
    function: Function | None  # that leads to the call. None if that is not known
    origin: Origin
    repeater: Function | None = None  # it, or one below, that makes the call with no end
    is_detached: bool = False  # the call may come after it has returned


def fates(context: Context, role: Called | Received, origin: Origin) -> Iterator[Fate]:
    """Of slots that the call leaves on a callback's state."""
    kept = f"it is kept in {holders.name_of(origin.registry)}"
    is_started = isinstance(role, Called) and role.is_started
    pending = [_at(role.call, origin, None, is_detached=is_started)]
    seen, unknown = set(pending), Fate("undecided", f"{kept}, and may be run outside any callback")
    while pending:
        below = pending.pop()
        if (function := below.function) is None or len(seen) > _MOST_FUNCTIONS:
            yield unknown
        elif roles.is_callback(context, function):
            yield unknown if below.is_detached else assumed("inside-callback", named(function))
        elif _may_clear(function):
            yield unknown
        elif not _bounds(function) and (users := context.once(roles.users, function)):
            above = [_above(use, function, below) for use in users]
            pending += [each for each in dict.fromkeys(above) if each not in seen]
            seen.update(above)
        elif below.origin.is_sure and (repeater := _repeater(function, below)):
            yield Fate("leak", f"{kept}, and {named(repeater)} runs it outside any callback")
        else:
            yield unknown


def _may_clear(function: Function) -> bool:
    pops = reach.has_effect(function, "pop", "remove") or any(
        map(resets.only_pops, nearby(function))
    )
    return pops or resets.may_reset(function)


def _repeater(top: Function, below: _Occasion) -> Function | None:
    """What is sure to make the call many times on one state. The users of `top` do not count."""
    if bounds := _bounds(top):
        return None if any(call.site.scope.is_in_loop for call in bounds) else below.repeater
    is_open = top.is_exported and (top.name or "")[:1].isupper()  # else a library may call it
    return below.repeater or (top if is_open else None)


def _bounds(function: Function) -> list[Call]:
    return list(filter(_may_make_or_close, reach.calls_in(function)))


def _may_make_or_close(call: Call) -> bool:
    target = target_of(call)
    near = (each for callee in target.functions for each in nearby(callee))
    return target.model.effect in _BOUNDS_LIFE or any(
        reach.has_effect(each, *_BOUNDS_LIFE) for each in near
    )


def _above(use: Use, function: Function, below: _Occasion) -> _Occasion:
    role, origin = use.role, below.origin
    if isinstance(role, Called) and use.is_sure:
        origin = _lifted(origin, function, role.call)
        is_detached = below.is_detached or role.is_started
        return _at(role.call, origin, below.repeater, is_detached=is_detached)
    if isinstance(role, Passed) and _serves_requests(function, role.call):
        is_sure = origin.is_sure and origin.holder not in function.parameters
        return _Occasion(use.user, origin._replace(is_sure=is_sure), function, is_detached=True)
    return _Occasion(None, origin)


def _lifted(origin: Origin, callee: Function, call: Call) -> Origin:
    if origin.holder not in callee.inputs:
        return origin
    given = dict(zip(callee.inputs, operands(call), strict=False)).get(origin.holder)
    holder = containers.root_of(given) if given else None
    return origin._replace(holder=holder, is_sure=origin.is_sure and holder is not None)


def operands(call: Call) -> list[Site]:
    """The receiver, if there is one, and the arguments."""
    receiver = [Site(call.operand, call.site.scope)] if call.operand else []
    return receiver + list(map(call.argument, range(len(call.arguments))))


def _at(call: Call, origin: Origin, repeater: Function | None, *, is_detached: bool) -> _Occasion:
    """A loop with an end may run each handler once, or take each of several states in turn."""
    scope, holder = call.site.scope, origin.holder
    if (function := scope.function) is None:
        return _Occasion(None, origin)
    is_endless = any(_goes_on(each, call) for each in walk.loops(reach.body_of(function).block))
    is_sure = origin.is_sure and (bool(repeater) or origin.removers.isdisjoint(nearby(function)))
    if holder and holder.scope.function is function and holder not in function.inputs:
        is_steady = not (holder.scope.is_in_loop or uses.is_reassigned(holder))
        is_sure = is_sure and (bool(repeater) or (is_endless and is_steady))
    repeater = repeater or (function if is_endless else None)
    return _Occasion(function, origin._replace(is_sure=is_sure), repeater, is_detached)


def _goes_on(loop: Loop, call: Call) -> bool:
    """Whether each turn makes the call. One that only some make may be the last, or the first."""
    plain: Block = [each for each in loop.body if isinstance(each, Assign | Loop)]
    made = (each for each in walk.expressions(plain) if isinstance(each, Call))
    return loop.is_endless and any(each.site.span == call.site.span for each in made)


def _serves_requests(handler: Function, call: Call) -> bool:
    """Whether a library gets it to answer HTTP requests. Any other may call it only once."""
    target = target_of(call)
    is_library = target.kind == "unseen" or target.model.effect == "harmless"
    taken = filter(None, map(inference.of_variable, handler.parameters))
    return is_library and any(each.origin == "net/http" for each in taken)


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
