"""Checks files: the engine's one entry point."""

import re
import sys
from collections.abc import Mapping

from pushcheck.analysis import roles
from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import LimitError
from pushcheck.analysis.summaries import Summaries
from pushcheck.analysis.verdicts import Ruling, rule_on
from pushcheck.files.workspace import Workspace
from pushcheck.go import syntax
from pushcheck.go.program import File
from pushcheck.go.scope import Function
from pushcheck.model import (
    WHOLE,
    Callback,
    Detail,
    FileReport,
    Finding,
    HelperEffect,
    Problem,
    Span,
)

# Helpers are followed by recursion, and a chain of them may be thousands long.
_MOST_PYTHON_FRAMES = 100_000
_MOST_SYNTAX_ERRORS = 5


class Checker:
    """What it reports for a file does not depend on which files it has checked before."""

    def __init__(self, workspace: Workspace, effects: Mapping[str, HelperEffect]) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _MOST_PYTHON_FRAMES))
        self._context = Context(workspace, effects)
        self._context.summaries = Summaries(self._context)

    def check(self, path: str, detail: Detail = "verdicts", share: slice = WHOLE) -> FileReport:
        """`share` picks the functions to check."""
        file = self._context.program.file(path)
        findings: list[Finding] = []
        callbacks: list[Callback] = []
        problems = _syntax_errors(file)
        for function in file.functions[share]:
            try:
                ruling = self._rule_on(function)
                findings += self._findings(function, ruling)
                if ruling.verdict:
                    callbacks.append(self._callback(function, ruling, detail))
                if isinstance(ruling.failure, LimitError):
                    name = function.name or "this function"
                    problems.append(
                        Problem(function.keyword, f"{name} is undecided: {ruling.failure}")
                    )
            except Exception as error:  # the other functions still get their findings
                message = f"internal error: {type(error).__name__}: {error}"
                problems.append(Problem(function.keyword, message, internal=True))
        return FileReport(
            path,
            tuple(findings),
            tuple(callbacks),
            tuple(problems),
            tuple(_directives(file)),
            tuple(function.site.span for function in file.functions),
        ).merged()  # alone, too, it needs sorting

    def _rule_on(self, function: Function) -> Ruling:
        try:
            return rule_on(self._context, function)
        except RecursionError:
            failure = LimitError("its helpers are nested too deeply")
            return Ruling([], "undecided", str(failure), failure=failure)
        except syntax.DamagedError:
            return Ruling([])

    def _findings(self, function: Function, ruling: Ruling) -> list[Finding]:
        if not ruling.faults and ruling.verdict != "undecided":
            return []
        from pushcheck.rules.findings import findings

        return findings(self._context, function, ruling)

    def _callback(self, function: Function, ruling: Ruling, detail: Detail) -> Callback:
        assert ruling.verdict
        span, name = function.site.span, function.qualified_name
        callback = Callback(span, name, None, ruling.verdict, ruling.returns, ruling.reason, ())
        if detail == "verdicts" or ruling.verdict == "not-a-callback":
            return callback
        callback = callback._replace(lua_name=self._context.once(roles.lua_name, function))
        if detail == "names":
            return callback
        from pushcheck.rules.routes import routes

        return callback._replace(routes=routes(self._context, function))


def _syntax_errors(file: File) -> list[Problem]:
    problems = []
    for node in syntax.errors(file.root) if file.root.has_error else ():
        marker = re.compile(rb"(?m)^(?:<{7}|={7}|>{7})").search(
            file.source, file.source.rfind(b"\n", 0, node.start_byte) + 1, node.end_byte + 7
        )
        start = marker.start() if marker else node.start_byte
        cause = "merge conflict marker" if marker else "syntax error"
        message = f"{cause}; a function that it damages is not checked"
        problems.append(Problem(Span(file.path, start, min(start + 1, len(file.source))), message))
    return list(dict.fromkeys(problems))[:_MOST_SYNTAX_ERRORS]


def _directives(file: File) -> list[Span]:
    if b"pushcheck" not in file.source and b"nolint" not in file.source:
        return []
    nodes = (
        file.root.descendant_for_byte_range(*found.span())
        for found in re.finditer(rb"pushcheck:|nolint", file.source)
    )
    comments = (node for node in nodes if node and node.type == "comment")
    return list(dict.fromkeys(Span(file.path, *node.byte_range) for node in comments))
