"""Finds the callbacks and callers that --show means."""

import os
import re

from pushcheck.errors import UserError, unknown
from pushcheck.model import Callback, Caller
from pushcheck.report.lines import Lines
from pushcheck.report.run import Run


class Lookup:
    """A Lua name, a Go name, or FILE:LINE, perhaps with the column that a finding gives."""

    def __init__(self, name: str) -> None:
        self._name = name
        place = re.fullmatch(r"(.+\.go):(\d{1,9})(?::\d+)?:?", name, re.DOTALL)
        self.paths: tuple[str, ...] = (place[1],) if place else ()  # to check; none means all
        self._line = int(place[2]) if place else 0

    def among(self, run: Run) -> list[Callback | Caller]:
        return self._at_line(run) if self.paths else self._by_name(run)

    def _at_line(self, run: Run) -> list[Callback | Caller]:
        file = os.path.realpath(self.paths[0])
        functions: list[Callback | Caller] = [*run.callbacks, *run.callers]
        in_file = [f for f in functions if os.path.realpath(f.span.path) == file]
        lines = Lines(run.read(in_file[0].span.path) if in_file else b"")
        around = [
            function
            for function in in_file
            if lines.number(function.span.start) <= self._line <= lines.number(function.span.end)
        ]
        if not around:
            raise UserError(f"there is no callback or caller at {self._name}")
        innermost = max(function.span.start for function in around)
        return [function for function in around if function.span.start == innermost]

    def _by_name(self, run: Run) -> list[Callback | Caller]:
        wanted = _parts(self._name)
        named: list[tuple[str, Callback | Caller]] = [
            *((name, c) for c in run.callbacks for name in (c.lua_name, c.name) if name),
            *((caller.name, caller) for caller in run.callers),
        ]
        exact = [c for name, c in named if _parts(name) == wanted]
        qualified = (c for name, c in named if _parts(name)[-len(wanted) :] == wanted)
        if chosen := exact or list(qualified):
            return list(dict.fromkeys(chosen))
        if not named:
            raise UserError(f"there is no callback or caller '{self._name}', nor any other")
        raise UserError(unknown("callback or caller", self._name, [name for name, _ in named]))


def _parts(name: str) -> list[str]:
    """`(*Store).get`, `Store.get` and `Store:get` are one name."""
    return re.findall(r"[^.:(*)]+", name)
