"""What the command does: check, fix, list, show, explain or write a baseline."""

import gc
import os
import sys

from pushcheck import report
from pushcheck.cli import CLEAN, FINDINGS, TROUBLE, streams
from pushcheck.cli.options import Options
from pushcheck.cli.session import Session
from pushcheck.report.run import Run

MOST_FIX_ROUNDS = 5  # one fix may collide with another, or bring it to light


def execute(options: Options) -> int:
    if options.explain:
        streams.write(sys.stdout, report.explain(options.explain, streams.has_color(sys.stdout)))
        return CLEAN
    if options.show:
        return _show(options.show, options)
    if options.fix or options.diff:
        return _fix(options)
    session = Session(options)
    run = session.run()
    if options.write_baseline:
        return _write_baseline(options.write_baseline, session, run)
    if options.callbacks:
        listing = report.callbacks(options.format, _for_stdout(run))
        return _finish(options, run._replace(fails=False), listing)
    return _report(options, run)


def _show(name: str, options: Options) -> int:
    from pushcheck.cli.lookup import Lookup

    lookup = Lookup(name)
    run = Session(options._replace(paths=options.paths or lookup.paths)).run()
    streams.write(sys.stderr, report.problems(_for_stderr(run)))
    streams.write(sys.stdout, report.show(lookup.among(run), _for_stdout(run)))
    return exit_status(run._replace(fails=False))


def _write_baseline(path: str, session: Session, run: Run) -> int:
    from pushcheck.report.terminal import printable
    from pushcheck.report.words import counted

    session.accept(run.findings, path)
    message = f"Accepted {counted(len(run.findings), 'finding')} in {printable(path)}\n"
    if os.path.realpath(path) not in map(os.path.realpath, session.baselines()):
        message += "  to use it: pass --baseline FILE, or set 'baseline' in .pushcheck.toml\n"
    streams.write(sys.stderr, report.problems(_for_stderr(run)) + message)
    return exit_status(run._replace(fails=False))


def _fix(options: Options) -> int:
    from pushcheck import fix

    edited: dict[str, bytes] = {}
    before = after = Session(options).run()
    fixed = 0
    for _ in range(MOST_FIX_ROUNDS):
        contents, mended = fix.apply(after.findings, after.read)
        if not mended:
            break
        edited, fixed = edited | contents, fixed + mended
        gc.collect()  # the last round's analysis, which would double the memory
        after = Session(options, edited).run()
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
        from pushcheck.files import writing

        writing.replace(options.sarif, report.render("sarif", run).encode())
    streams.write(sys.stdout, output)
    streams.write(sys.stderr, report.problems(_for_stderr(run)) + report.closing(_for_stderr(run)))
    return exit_status(run)


def exit_status(run: Run) -> int:
    if any(problem.internal for problem in run.problems):
        return TROUBLE
    return FINDINGS if run.fails else CLEAN


def _for_stdout(run: Run) -> Run:
    return run._replace(color=streams.has_color(sys.stdout))


def _for_stderr(run: Run) -> Run:
    return run._replace(color=streams.has_color(sys.stderr))
