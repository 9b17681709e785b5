"""What the command does: check, fix, list, show, explain, or write or prune a baseline."""

import gc
import os
import sys
from collections.abc import Mapping

from pushcheck import report, streams
from pushcheck.errors import CLEAN, FINDINGS, TROUBLE, UserError, shown
from pushcheck.files.paths import located
from pushcheck.report.run import Run
from pushcheck.session.options import Options
from pushcheck.session.session import Session
lazy from pushcheck import fix, server
lazy from pushcheck.cli import flags
lazy from pushcheck.cli.lookup import Lookup
lazy from pushcheck.files import writing
lazy from pushcheck.report.terminal import printable
lazy from pushcheck.report.words import counted, joined

MOST_FIX_ROUNDS = 5  # one fix may collide with another, or bring it to light


def execute(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.explain:
        streams.write(sys.stdout, report.explain(options.explain, streams.has_color(sys.stdout)))
        return CLEAN
    if options.server:
        return server.main()
    unsaved = {}
    if options.stdin_filename:
        unsaved = {located(options.stdin_filename): streams.read_input()}
        options = options._replace(paths=(options.stdin_filename,))
    if options.show:
        return _show(options.show, options, unsaved)
    if options.fix or options.diff:
        return _fix(options, unsaved)
    session = Session(options, unsaved)
    run = session.run()
    if options.write_baseline:
        return _write_baseline(options.write_baseline, session, run)
    if options.prune_baseline:
        return _prune_baseline(session, run)
    if options.callbacks or options.callers:
        listed = report.callbacks if options.callbacks else report.callers
        return _finish(options, run._replace(fails=False), listed(options.format, _for_stdout(run)))
    return _report(options, run)


def _parse(arguments: list[str]) -> Options:
    hook = arguments[:1] == ["--hook"]
    paths = arguments[1:] if hook else arguments
    if not any(path.startswith("-") for path in paths):
        return Options(tuple(paths), hook=hook)  # argparse would add a fifth to such a run
    return flags.parse(arguments)


def _show(name: str, options: Options, unsaved: Mapping[str, bytes]) -> int:
    lookup = Lookup(name)
    run = Session(options._replace(paths=options.paths or lookup.paths), unsaved).run()
    streams.write(sys.stderr, report.problems(_for_stderr(run)))
    streams.write(sys.stdout, report.show(lookup.among(run), _for_stdout(run)))
    return exit_status(run._replace(fails=False))


def _write_baseline(path: str, session: Session, run: Run) -> int:
    session.accept(run.findings, path)
    message = f"Accepted {counted(len(run.findings), 'finding')} in {printable(path)}\n"
    if os.path.realpath(path) not in map(os.path.realpath, session.baselines()):
        message += "  to use it: pass --baseline FILE, or set 'baseline' in .pushcheck.toml\n"
    streams.write(sys.stderr, report.problems(_for_stderr(run)) + message)
    return exit_status(run._replace(fails=False))


def _prune_baseline(session: Session, run: Run) -> int:
    if not session.baselines():
        raise UserError("no baseline is in use: pass --baseline FILE, or set it in .pushcheck.toml")
    message = joined(
        f"Dropped {counted(stale, 'stale entry', 'stale entries')} from {printable(shown(path))}"
        for path, stale in session.prune().items()
    )
    streams.write(sys.stderr, report.problems(_for_stderr(run)) + message)
    return exit_status(run._replace(fails=False))


def _fix(options: Options, unsaved: Mapping[str, bytes]) -> int:
    edited: dict[str, bytes] = {}
    before = after = Session(options, unsaved).run()
    fixed = 0
    for _ in range(MOST_FIX_ROUNDS):
        contents, count = fix.apply(after.findings, after.read)
        if not count:
            break
        edited, fixed = edited | contents, fixed + count
        gc.collect()  # the last round's analysis, which would double the memory
        after = Session(options, {**unsaved, **edited}).run()
    if options.diff:
        patch = b"".join(fix.diff(edited, before.read))
        return _finish(options, before, streams.harmless(patch, sys.stdout))
    fix.save(edited, before.read)
    return _report(options, after._replace(fixed=fixed))


def _report(options: Options, run: Run) -> int:
    # Most runs of the hook have nothing to show, and need not load the code that shows it.
    is_blank = options.format == "text" and not run.findings
    return _finish(
        options, run, "" if is_blank else report.render(options.format, _for_stdout(run))
    )


def _finish(options: Options, run: Run, output: str | bytes) -> int:
    if options.sarif:
        writing.replace(options.sarif, report.render("sarif", run).encode())
    streams.write(sys.stdout, output)
    closing = "" if options.quiet else report.closing(_for_stderr(run))
    streams.write(sys.stderr, report.problems(_for_stderr(run), options.format) + closing)
    return exit_status(run)


def exit_status(run: Run) -> int:
    if any(problem.internal for problem in run.problems):
        return TROUBLE
    return FINDINGS if run.fails else CLEAN


def _for_stdout(run: Run) -> Run:
    return run._replace(color=streams.has_color(sys.stdout))


def _for_stderr(run: Run) -> Run:
    return run._replace(color=streams.has_color(sys.stderr))
