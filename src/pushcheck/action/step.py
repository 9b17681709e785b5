"""One check, reported as annotations, a job summary, a SARIF file and outputs."""

import gc
import os
from tempfile import mkdtemp

from pushcheck.action import access, base, job
from pushcheck.cli.commands import exit_status
from pushcheck.errors import TROUBLE, UserError, cannot, describe_crash
from pushcheck.files import writing
from pushcheck.files.paths import git_root, parts_below
from pushcheck.report import github, sarif, status, summary
from pushcheck.report.run import Run
from pushcheck.session.session import Session


def main() -> None:
    gc.disable()  # as in the command: nearly all that a run allocates lives to its end
    try:
        job.set_outputs(_check(job.inputs()))
    except Exception as error:
        job.annotate("error", str(error) if isinstance(error, UserError) else describe_crash(error))
        job.set_outputs({"status": TROUBLE})


def _check(inputs: job.Inputs) -> dict[str, object]:
    try:
        os.chdir(inputs.folder)
    except OSError as error:
        raise cannot("enter the working directory", inputs.folder, error) from error
    if repository := git_root(os.getcwd()):
        access.grant(repository)
    session = Session(inputs.options)
    run = session.run()
    # GitHub closes each alert that an upload lacks, so nothing narrows the SARIF.
    whole = Session(inputs.options._replace(paths=())).run() if inputs.options.paths else run
    sarif_file = _write_sarif(whole, inputs.options.sarif)

    scope = ""
    if inputs.only_new and run.findings:
        run, scope = _narrow(session, run)
    category = inputs.category or "/".join(["pushcheck", *parts_below(run.cwd, run.root)])
    job.log(github.render(run) + status.closing(run))
    job.summarise(summary.render(run, category, scope, _files_url(run.root)))
    upload = _upload(run.root) if inputs.upload and exit_status(whole) != TROUBLE else {}
    return {
        **upload,
        "status": exit_status(run),
        "count": len(run.findings),
        "total": len(whole.findings),
        "sarif-file": sarif_file,
        "category": category,
        "root": run.root,
    }


def _narrow(session: Session, everything: Run) -> tuple[Run, str]:
    """The run with its old findings set apart, and a sentence that says which those are."""
    try:
        if commit := base.find(everything.root, *job.event()):
            return session.run(commit), f"A finding is new if commit {commit[:12]} lacks it."
    except UserError as error:
        scope = f"Every finding counts as new, since the base commit is not available: {error}."
        job.annotate("warning", scope)
        return everything, scope
    return everything, ""


def _upload(root: str) -> dict[str, str]:
    """The outputs that start the upload, and say which commit the results belong to."""
    try:
        return {"upload": "true", **base.upload_target(root, *job.event())}
    except UserError as error:
        job.annotate("warning", f"The SARIF was not uploaded: {error}.")
        return {}


def _write_sarif(run: Run, path: str | None) -> str:
    path = os.path.abspath(
        path or os.path.join(mkdtemp(dir=os.environ["RUNNER_TEMP"]), "pushcheck.sarif")
    )
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    except OSError as error:
        raise cannot("write", path, error) from error
    writing.replace(path, sarif.render(run).encode())
    return path


def _files_url(root: str) -> str:
    """The checkout may be of another commit than the event's, such as a pull request's head."""
    try:
        commit = base.head(root)
    except UserError:  # without git, actions/checkout unpacks an archive
        commit = os.environ["GITHUB_SHA"]
    return f"{os.environ['GITHUB_SERVER_URL']}/{os.environ['GITHUB_REPOSITORY']}/blob/{commit}"
