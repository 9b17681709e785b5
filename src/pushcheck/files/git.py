"""Asks git questions, with commands that change nothing and run nothing from the repository."""

import os
import subprocess

from pushcheck.errors import UserError
from pushcheck.files.paths import resolve


def start(root: str, *arguments: str) -> "subprocess.Popen[bytes]":
    # A repository's configuration can name programs for git to run: a file system monitor, and
    # the transport that a partial clone uses to fetch what it lacks.
    command = ["git", "-c", "core.fsmonitor=false", "-C", root, *arguments]
    env = {**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    # git sets these for its hooks, where they would override -C.
    for name in ("GIT_DIR", "GIT_WORK_TREE"):
        env.pop(name, None)
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # or Windows tries ./git.exe first
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=env)
    except OSError as error:
        raise UserError(f"cannot run git: {error.strerror}") from error


def ask(root: str, *arguments: str, otherwise: str = "git failed") -> bytes:
    """The output of a command. `otherwise` is the cause to give if it fails without a word."""
    with start(root, *arguments) as process:
        output, complaint = process.communicate()
    if process.returncode:
        first_line = os.fsdecode(complaint).partition("\n")[0].removeprefix("fatal: ")
        raise UserError(f"git: {first_line}" if first_line else otherwise)
    return output


def ignored_paths(root: str) -> set[str]:
    query = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    try:
        names = ask(root, *query).split(b"\0")
    except UserError:
        return set()  # without git's help, checking too much is the safe side
    return {resolve(root, os.fsdecode(name)) for name in names if name}


def merge_base(root: str, ref: str) -> str:
    """The commit at which HEAD left `ref`."""
    query = ("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}")
    commit = ask(root, *query, otherwise=f"git knows no commit '{ref}'").decode().strip()
    unrelated = f"'{ref}' and HEAD have no commit in common (in a shallow clone, fetch more)"
    return ask(root, "merge-base", commit, "HEAD", otherwise=unrelated).decode().strip()
