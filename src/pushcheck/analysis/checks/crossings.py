"""Finds two names of one table that each have the function which is named after the other."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pushcheck.analysis import states
from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.faults import Fault, Scene
from pushcheck.analysis.interpreter.boxes import closure_in
from pushcheck.analysis.interpreter.events import Named
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import inference, texts, types
from pushcheck.go.expressions import lowered
from pushcheck.go.program import File
from pushcheck.go.scope import Site
from pushcheck.go.spellings import runs_of_words, squashed


class Entry(NamedTuple):
    site: Site
    name: str
    go_name: str


class Crossing(NamedTuple):
    first: Entry
    second: Entry
    rule: str = "crossed-names"

    @property
    def at(self) -> Scene:
        return Scene(self.first.site, State(), Stack(0, 0))


def faults(_: Context, result: Trial) -> Iterator[Fault]:
    """Among names that are set one by one. A map is looked at where it is written."""
    tables: dict[Value, dict[Entry, None]] = {}
    for act, table, name, value, _trail in result.observed(Named):
        closure = closure_in(value)
        is_single = target_of(act.call).model.effect not in ("set_functions", "register_module")
        if closure and isinstance(name, bytes) and is_single:
            entry = Entry(act.via.site, name.decode(errors="replace"), closure.function.short_name)
            tables.setdefault(table, {})[entry] = None
    for entries in tables.values():
        for found in _crossings(entries):
            one, other = found.first.site, found.second.site
            # Two within one call of a helper are that helper's, and two branches may differ.
            if one != other and one.scope is other.scope:
                yield found


def in_maps(file: File) -> Iterator[Crossing]:
    """In a function or in a variable of the package, however many tables the map then fills."""
    for literal in filter(_holds_callbacks, texts.maps_in(file)):
        yield from _crossings(
            Entry(entry, name.decode(errors="replace"), go_name)
            for entry, key, go_name in texts.named_entries(literal)
            if (name := texts.constant(lowered(key)))
        )


def _holds_callbacks(literal: Site) -> bool:
    element = types.element(inference.type_of(*literal))
    if element is None or element.qualified in ("lua.LGFunction", "lua.LFunction", "lua.LValue"):
        return element is not None
    return any(map(states.is_state_variable, types.signature(element, "parameters") or ()))


def _crossings(entries: Iterable[Entry]) -> Iterator[Crossing]:
    earlier: dict[str, list[Entry]] = {}
    for second in entries:
        if squashed(second.name) == squashed(second.go_name):
            continue
        firsts = (each for run in runs_of_words(second.go_name) for each in earlier.get(run, ()))
        for first in firsts:
            if _fits_better(first, second.name) and _fits_better(second, first.name):
                yield Crossing(first, second)
        earlier.setdefault(squashed(second.name), []).append(second)


def _fits_better(entry: Entry, other_name: str) -> bool:
    """`getAll` is named after `get`, but even more after `get_all`."""
    runs = runs_of_words(entry.go_name)
    own, other = squashed(entry.name), squashed(other_name)
    return other in runs and (own not in runs or (own != other and own in other))
