"""Checks one file in a process that ends with the check.

So a check that an edit has made stale can be stopped at once, no cache outlives the files that it
describes, all memory goes back, and a crash leaves the server running.
"""

import contextlib
import gc
import signal
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from typing import NamedTuple

from pushcheck.errors import UserError, describe_crash
from pushcheck.model import Callback, Caller, Finding, Problem, Span
from pushcheck.session.options import Options
from pushcheck.session.session import Session


class Outcome(NamedTuple):
    """What the command would say of one file."""

    sources: Mapping[str, bytes]  # of each file that a span lies in, as it was checked
    findings: Sequence[Finding] = ()
    problems: Sequence[Problem] = ()
    functions: Sequence[Callback | Caller] = ()

    @classmethod
    def failure(cls, path: str, source: bytes, cause: str, internal: bool) -> Outcome:
        problem = Problem(Span(path, 0, 0), f"not checked: {cause}", internal)
        return cls({path: source}, problems=[problem])


def main(options: Options, buffers: Mapping[str, bytes], server: Connection) -> None:
    [path] = options.paths
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server handles it
    try:
        outcome = _check(path, options, buffers)
    except UserError as error:
        outcome = Outcome.failure(path, buffers[path], str(error), internal=False)
    except Exception as error:
        outcome = Outcome.failure(path, buffers[path], describe_crash(error), internal=True)
    with contextlib.suppress(BrokenPipeError):  # the editor has quit
        server.send(outcome)


def _check(path: str, options: Options, buffers: Mapping[str, bytes]) -> Outcome:
    run = Session(options, buffers).run()
    on_paths = {step.span.path for finding in run.findings for step in finding.steps}
    return Outcome(
        sources={file: run.read(file) for file in {path, *on_paths}},
        findings=[finding for finding in run.findings if finding.span.path == path],
        problems=[problem for problem in run.problems if problem.span.path == path],
        functions=[*run.callbacks, *run.callers],
    )
