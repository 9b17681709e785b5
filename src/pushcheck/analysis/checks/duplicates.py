"""Finds a Lua name that is given a second function before anything has used the first."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import reach
from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Act, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.values import Closure, Value
from pushcheck.analysis.faults import Fault, Scene
from pushcheck.analysis.interpreter import tables
from pushcheck.analysis.interpreter.boxes import go_function
from pushcheck.analysis.interpreter.events import Called, Fetched, Named
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import walk
from pushcheck.go.expressions import initial_value, lowered
from pushcheck.go.ir import Expression, Loop, Operation
from pushcheck.go.scope import Variable


class Duplicate(NamedTuple):
    at: Scene
    first: Act
    name: str
    rule: str = "duplicate-name"


def faults(_: Context, result: Trial) -> Iterator[Fault]:
    found: dict[tuple[Act, bytes], Duplicate] = {}
    for name, first, second in _replacements(result):
        if _is_mistake(result, first, second) and (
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


def _is_mistake(result: Trial, first: Named, second: Named) -> bool:
    """A registration under a condition of its own replaces a default on purpose."""
    one, other = first.act, second.act
    # Two within one call of a helper are that helper's fault.
    if one.via.site.start >= other.via.site.start:
        return False
    is_repeated = one.helper is other.helper and one.via.arguments == other.via.arguments
    is_stub = one.helper and not other.helper and other.via.site.is_in_test
    if go_function(first.value) == go_function(second.value) or is_repeated or is_stub:
        return False
    if _sets_defaults(result, one, other) and not _sets_defaults(result, other, one):
        return False
    outer, inner = other.via.site.scope, one.via.site.scope
    return outer.encloses(inner) if outer.function is inner.function else outer.is_unconditional


def _sets_defaults(result: Trial, act: Act, rival: Act) -> bool:
    """A loop may give many names one stub, and a package's map may serve several tables."""
    if loop := _loop_of_its_own(act, rival):
        given = {go_function(each.value) for each in result.observed(Named) if each.act == act}
        functions = {each.function if isinstance(each, Closure) else each for each in given}
        return len(functions) == 1 or any(map(_is_shared, _collections(loop)))
    is_map = target_of(act.call).model.effect == "set_functions"
    return is_map and any(isinstance(e, Variable) and e.is_global for e in act.call.arguments[1:])


def _loop_of_its_own(act: Act, rival: Act) -> Loop | None:
    scope = act.via.site.scope
    if not (scope.is_in_loop and scope.function):
        return None
    loops = walk.loops(reach.body_of(scope.function).block)
    around = (each for each in loops if each.site.scope.encloses(scope))
    return next((e for e in around if not e.site.scope.encloses(rival.via.site.scope)), None)


def _collections(loop: Loop) -> Iterator[Expression]:
    """That it goes over, or takes elements of."""
    for each in walk.expressions(loop.body):
        if isinstance(each, Operation) and each.operator == "index":
            yield each.operands[0]
        elif isinstance(each, Operation) and each.operator == "key":
            yield lowered(each.site)


def _is_shared(collection: Expression) -> bool:
    """Unless it is written in the function, other tables may get the same entries."""
    if isinstance(collection, Variable) and not collection.is_global:
        collection = initial_value(collection)
    return not (isinstance(collection, Operation) and collection.operator in ("list", "map"))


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
