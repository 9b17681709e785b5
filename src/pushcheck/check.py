"""Checks files: the engine's one entry point."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pushcheck.analysis.checks import callbacks, callers, crossings
from pushcheck.analysis.checks.rulings import Ruling, rule_on
from pushcheck.analysis.errors import LimitError
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.sift.declarations import worth_parsing
from pushcheck.files.workspace import Workspace
from pushcheck.go import syntax
from pushcheck.go.errors import DamagedError
from pushcheck.go.program import File
from pushcheck.go.scope import Function, functions_in
from pushcheck.go.syntax import Node
from pushcheck.model import (
    WHOLE,
    Callback,
    Caller,
    Detail,
    FileReport,
    Finding,
    HelperEffect,
    Problem,
    Share,
    Span,
)
lazy from pushcheck.analysis.checks import registrations, signatures
lazy from pushcheck.rules.findings import findings, of_map
lazy from pushcheck.rules.routes import moves, routes

_MOST_SYNTAX_ERRORS = 5


class Checker:
    """What it reports for a file does not depend on which files it has checked before."""

    def __init__(self, workspace: Workspace, effects: Mapping[str, HelperEffect]) -> None:
        self._context = Context(workspace, effects)

    def check(
        self,
        path: str,
        detail: Detail = "verdicts",
        share: Share = WHOLE,
        within: Sequence[Span] | None = None,
    ) -> FileReport:
        """`share` and `within` pick the functions to check."""
        file = self._context.program.file(path)
        declarations = worth_parsing(file, within) if share == WHOLE else file.root.children
        functions = functions_in(file, declarations)
        reports = [
            _guarded(function.keyword, partial(self._report, function, detail))
            for function in functions[share.among(len(functions))]
            if not within or any(a <= function.start and function.end <= b for _, a, b in within)
        ]
        if not share.number:
            reports.append(_guarded(Span(path, 0, 0), partial(_report_on_maps, file)))
        directives = tuple(_directives(file))
        return FileReport(
            path,
            problems=tuple(_syntax_errors(file, declarations)),
            directives=directives,
            functions=tuple(function.site.span for function in functions if directives),
        ).merged(*filter(None, reports))

    def _report(self, function: Function, detail: Detail) -> FileReport | None:
        ruling = self._rule_on(function, detail)
        if ruling == Ruling():
            return None
        callback, caller = ruling.callback, ruling.caller
        return FileReport(
            function.file.path,
            findings=self._findings(function, ruling),
            callbacks=(self._callback(function, callback, detail),) if callback else (),
            callers=(self._caller(function, caller, ruling, detail),) if caller else (),
            problems=_limits(function, ruling),
        )

    def _rule_on(self, function: Function, detail: Detail) -> Ruling:
        try:
            return rule_on(self._context, function, is_listed=detail != "verdicts")
        except RecursionError:
            failure = LimitError("its helpers are nested too deeply")
            return Ruling(callback=callbacks.Judgement("undecided", str(failure)), failure=failure)
        except DamagedError:
            return Ruling()

    def _findings(self, function: Function, ruling: Ruling) -> tuple[Finding, ...]:
        verdicts = [each.verdict for each in (ruling.callback, ruling.caller) if each]
        if not ruling.faults and "undecided" not in verdicts:
            return ()
        return tuple(findings(self._context, function, ruling))

    def _callback(
        self, function: Function, judged: callbacks.Judgement, detail: Detail
    ) -> Callback:
        span, name = function.site.span, function.qualified_name
        callback = Callback(span, name, None, judged.verdict, judged.returns, judged.reason, ())
        if detail == "verdicts" or judged.verdict == "not-a-callback":
            return callback
        lua_name = registrations.lua_name(self._context, function)
        module = registrations.module(self._context, function)
        called = ".".join(filter(None, (module, lua_name))) or "function"
        signature = called + signatures.signature(self._context, function)
        callback = callback._replace(lua_name=lua_name, module=module, signature=signature)
        if detail == "names":
            return callback
        return callback._replace(routes=routes(self._context, function))

    def _caller(
        self, function: Function, judged: callers.Judgement, ruling: Ruling, detail: Detail
    ) -> Caller:
        caller = Caller(function.site.span, function.qualified_name, judged.verdict, judged.reason)
        if detail != "paths":
            return caller
        return caller._replace(paths=moves(self._context, function, ruling.callback is not None))


def _guarded(place: Span, report: Callable[[], FileReport | None]) -> FileReport | None:
    """An error in one part of a file leaves the others their findings."""
    try:
        return report()
    except Exception as error:
        message = f"internal error: {type(error).__name__}: {error}"
        return FileReport(place.path, problems=(Problem(place, message, internal=True),))


def _report_on_maps(file: File) -> FileReport | None:
    """A map of callbacks may stand outside any function."""
    if not (found := list(crossings.in_maps(file))):
        return None
    return FileReport(file.path, findings=tuple(map(of_map, found)))


def _limits(function: Function, ruling: Ruling) -> tuple[Problem, ...]:
    if not isinstance(ruling.failure, LimitError):
        return ()
    name = function.name or "this function"
    return (Problem(function.keyword, f"{name} is undecided: {ruling.failure}"),)


def _syntax_errors(file: File, declarations: list[Node]) -> list[Problem]:
    problems = []
    for node in (error for each in declarations if each.has_error for error in syntax.errors(each)):
        marker = re.compile(rb"(?m)^(?:<{7}|={7}|>{7})").search(
            file.source, file.source.rfind(b"\n", 0, node.start_byte) + 1, node.end_byte + 7
        )
        start = marker.start() if marker else node.start_byte
        cause = "merge conflict marker" if marker else "syntax error"
        message = f"{cause}; a function that it damages is not checked"
        problems.append(Problem(Span(file.path, start, min(start + 1, len(file.source))), message))
    return list(dict.fromkeys(problems))[:_MOST_SYNTAX_ERRORS]


def _directives(file: File) -> list[Span]:
    nodes = (
        file.root.descendant_for_byte_range(*found.span())
        for found in re.finditer(rb"pushcheck", file.source)
    )
    comments = (node for node in nodes if node and node.type == "comment")
    return list(dict.fromkeys(Span(file.path, *node.byte_range) for node in comments))
