"""Asks git questions, with commands that change nothing and run nothing from the repository."""

import os
import subprocess
from collections.abc import Mapping

from pushcheck.errors import UserError
from pushcheck.files.paths import resolve

HEAD = "HEAD"
# A hook is told of its repository's index, which means nothing in a submodule.
_OWN_INDEX = {"GIT_INDEX_FILE": None}


def start(
    root: str, *arguments: str, env: Mapping[str, str | None] = {}
) -> subprocess.Popen[bytes]:
    """`env` changes our environment, where None takes a variable out."""
    # A repository's configuration can name programs for git to run: a file system monitor, and
    # the transport that a partial clone uses to fetch what it lacks.
    command = ["git", "-c", "core.fsmonitor=false", "-C", root, *arguments]
    offline = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    # git sets these for its hooks, where they would override -C.
    changed = {**os.environ, **offline, "GIT_DIR": None, "GIT_WORK_TREE": None, **env}
    variables = {name: value for name, value in changed.items() if value is not None}
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # or Windows tries ./git.exe first
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=variables)
    except OSError as error:
        raise UserError(f"cannot run git: {error.strerror}") from error


def ask(
    root: str,
    *arguments: str,
    otherwise: str = "git failed",
    env: Mapping[str, str | None] = {},
    stdin: bytes = b"",
    seconds: int | None = None,
) -> bytes:
    """The output of a command. `otherwise` is the cause to give if it fails without a word."""
    with start(root, *arguments, env=env) as process:
        try:
            output, complaint = process.communicate(stdin, seconds)
        except subprocess.TimeoutExpired:
            process.kill()
            raise UserError(f"git took more than {seconds} seconds") from None
    if process.returncode:
        lines = os.fsdecode(complaint).splitlines()
        cause = next((line for line in lines if not line.startswith(("warning: ", "hint: "))), "")
        raise UserError(f"git: {cause.removeprefix('fatal: ')}" if cause else otherwise)
    return output


def answer(
    root: str, *arguments: str, otherwise: str = "git failed", env: Mapping[str, str | None] = {}
) -> str:
    """The output as text, less its last line end."""
    return os.fsdecode(ask(root, *arguments, otherwise=otherwise, env=env)).removesuffix("\n")


def settings(*pairs: tuple[str, str]) -> dict[str, str]:
    """The environment that gives git these settings, which reach no file and no command line."""
    quoted = ("'" + f"{key}={value}".replace("'", r"'\''") + "'" for key, value in pairs)
    earlier = os.environ.get("GIT_CONFIG_PARAMETERS", "")
    return {"GIT_CONFIG_PARAMETERS": " ".join([earlier, *quoted]).strip()}


def own_settings(root: str, key_pattern: str) -> list[tuple[str, str]]:
    """Those that the repository itself makes."""
    try:
        listed = answer(root, "config", "-z", "--local", "--includes", "--get-regexp", key_pattern)
    except UserError:  # which is how git says that there are none
        return []
    return [setting.partition("\n")[::2] for setting in listed.split("\0")[:-1]]


def ignored_paths(root: str) -> set[str]:
    query = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    try:
        names = answer(root, *query, env=_OWN_INDEX).split("\0")
    except UserError:
        return set()  # without git's help, checking too much is the safe side
    return {resolve(root, name) for name in names if name}


def sparse_paths(root: str) -> set[str]:
    """The tracked files that a sparse checkout leaves out."""
    tagged = answer(root, "ls-files", "-z", "-t", env=_OWN_INDEX).split("\0")
    skipped = (resolve(root, line[2:]) for line in tagged if line.startswith("S "))
    return {path for path in skipped if not os.path.lexists(path)}


def own_path(root: str, name: str) -> str:
    """Where the repository keeps one of git's own files."""
    return resolve(root, answer(root, "rev-parse", "--git-path", name))


def being_merged(root: str) -> list[str]:
    """The other sides of a merge that is not committed yet."""
    try:
        with open(own_path(root, "MERGE_HEAD"), encoding="ascii") as file:
            return file.read().split()
    except FileNotFoundError:  # the pre-merge-commit hook runs before git writes it
        return [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]


def has_commit(root: str, revision: str) -> bool:
    with start(root, "cat-file", "-e", "--end-of-options", revision + "^{tree}") as process:
        process.communicate()
    return not process.returncode


def merge_base(root: str, ref: str) -> str:
    """The commit at which the work tree left `ref`. HEAD stays a name, for each side of a merge."""
    query = ("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}")
    commit = answer(root, *query, otherwise=f"git knows no commit '{ref}'")
    if ref in (HEAD, "@"):
        return HEAD
    unrelated = f"'{ref}' and HEAD have no commit in common (in a shallow clone, fetch more)"
    return answer(root, "merge-base", commit, HEAD, *being_merged(root), otherwise=unrelated)
