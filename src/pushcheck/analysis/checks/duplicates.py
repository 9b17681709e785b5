"""Finds a Lua name that is given a second function before anything has used the first."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Act, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.faults import Fault, Scene
from pushcheck.analysis.interpreter import tables
from pushcheck.analysis.interpreter.boxes import go_function
from pushcheck.analysis.interpreter.events import Called, Fetched, Named
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go.scope import Variable


class Duplicate(NamedTuple):
    at: Scene
    first: Act
    name: str
    rule: str = "duplicate-name"


def faults(_: Context, result: Trial) -> Iterator[Fault]:
    found: dict[tuple[Act, bytes], Duplicate] = {}
    for name, first, second in _replacements(result):
        if _is_mistake(first, second) and (
            not result.is_careful or _is_lost(result, first, second)
        ):
            at = Scene(second.act.via.site, State(), Stack(0, 0), second.act)
            found[second.act, name] = Duplicate(at, first.act, name.decode(errors="replace"))
    return iter(found.values())


def _replacements(result: Trial) -> Iterator[tuple[bytes, Named, Named]]:
    """Each registration with the latest one of its name on its path, if nothing has read that."""
    unread: dict[Value, dict[Value | None, list[Named]]] = {}
    for event in result.events:
        if type(event) is Named and isinstance(name := event.name, bytes):
            earlier = unread.setdefault(event.table, {}).setdefault(name, [])
            on_path = [each for each in earlier if event.trail.follows(each.trail)]
            # A run that is not careful has joined the paths, so any of them may lead here.
            firsts = on_path[-1:] if result.is_careful else earlier
            yield from ((name, first, event) for first in firsts)
            earlier.append(event)
        elif not unread:
            continue
        elif type(event) is Called:  # Lua code may use any function
            unread.clear()
        elif type(event) is Fetched and not isinstance(event.name, bytes):
            unread.pop(event.table, None)
        elif type(event) is Fetched and isinstance(event.table, Symbol):
            unread.get(event.table, {}).pop(event.name, None)
            unread.pop(tables.entry(event.table, event.name), None)  # it may be a new table by now


def _is_mistake(first: Named, second: Named) -> bool:
    """A registration under a condition of its own replaces a default on purpose."""
    one, other = first.act, second.act
    # Two within one call of a helper are that helper's fault.
    if one.via.site.start >= other.via.site.start:
        return False
    is_repeated = one.helper is other.helper and one.via.arguments == other.via.arguments
    is_stub = one.helper and not other.helper and other.via.site.is_in_test
    if go_function(first.value) == go_function(second.value) or is_repeated or is_stub:
        return False
    if _sets_defaults(one) and not _sets_defaults(other):
        return False
    outer, inner = other.via.site.scope, one.via.site.scope
    return outer.encloses(inner) if outer.function is inner.function else outer.is_unconditional


def _sets_defaults(act: Act) -> bool:
    """A loop may give many names one stub, and a package's map may serve several tables."""
    if act.via.site.scope.is_in_loop:
        return True
    is_map = target_of(act.call).model.effect == "set_functions"
    return is_map and any(isinstance(e, Variable) and e.is_global for e in act.call.arguments[1:])


def _is_lost(result: Trial, first: Named, second: Named) -> bool:
    """Not if the function may return between the two, or code out of sight may run a script."""
    start, end = first.act.via.site.start, second.act.via.site.start
    ends = [each.site for each in result.exits if each.state.trail.follows(first.trail)]
    stacks = (stack for each in result.exits for stack in each.state.stacks.values())
    unseen = [call.site for stack in stacks for call in stack.unseen]
    is_real = second.act.via.site.scope.is_unconditional or not second.trail.is_doubtful
    return is_real and not any(
        result.function.contains(site) and start < site.start < end for site in unseen + ends
    )
