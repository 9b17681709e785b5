"""The times that a user waits for, in a real git repository."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from .command import TURNS, check, median_seconds, report, run, seconds
from .corpus import ROOT, project
from .figures import Figure, duration
from .speed import FLOOR, beside

PROJECT, ORDINARY = "vadv/gopher-lua-libs", "storage/api.go"
LARGE_PROJECT, UNRELATED = "argoproj/argo-cd", "hack/gen-resources/util/sizedwaitgroup.go"
PACKAGE = ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml")
IDENTITY = ("-c", "user.name=bench", "-c", "user.email=bench@example.com")
FIXABLE = b"\nfunc planted(L *lua.LState) int {\n\tL.Push(lua.LTrue)\n\treturn 0\n}\n"


def workflows():
    """The hook, --new-since, --callbacks, --fix, pre-commit and the Action's set-up."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        tree = committed(shutil.copytree(project(PROJECT), scratch / "project"))
        large = committed(shutil.copytree(project(LARGE_PROJECT), scratch / "large"))
        yield typical_hook(tree)
        yield hook(f"Hook, `{ORDINARY}`", tree, ORDINARY, at_most=3)
        yield hook("Hook, a file far from Lua", large, UNRELATED, at_most=1)
        commands = [["pushcheck", "--hook"], [*FLOOR, UNRELATED]]
        yield beside("Hook, no Go file changed", *median_seconds(commands, large), "floor", 1)
        with (tree / ORDINARY).open("ab") as file:
            file.write(FIXABLE)
        yield from flags(tree)
        yield from pre_commit(tree, scratch)
        yield action_set_up(scratch)


def git(tree, *arguments):
    return subprocess.check_output(["git", *IDENTITY, *arguments], cwd=tree, text=True).strip()


def committed(tree):
    git(tree, "init", "--quiet")
    git(tree, "add", "--all")
    git(tree, "commit", "--quiet", "--no-gpg-sign", "--message", "Start")
    return tree


def hook_and_floor(tree, path, turns):
    """With a statement added to the file's first callback, or else to its first function."""
    source = (tree / path).read_bytes()
    start = re.search(rb"LState\) int \{", source) or re.search(rb"\nfunc .*\{", source)
    newline = b"\r\n" if b"\r\n" in source else b"\n"
    statement = newline + b"\t_ = 0" + newline
    (tree / path).write_bytes(source[: start.end()] + statement + source[start.end() :])
    times = median_seconds([["pushcheck", "--hook", path], [*FLOOR, path]], tree, turns=turns)
    (tree / path).write_bytes(source)
    return times


def hook(what, tree, path, at_most):
    return beside(what, *hook_and_floor(tree, path, 3 * TURNS), "floor", at_most)


def typical_hook(tree):
    """Every file that has a callback takes its turn."""
    paths = sorted({callback["path"] for callback in report(tree, "--callbacks")["callbacks"]})
    pairs = [hook_and_floor(tree, path, turns=3) for path in paths]
    pairs.sort(key=lambda pair: pair[0] / pair[1])
    what = f"Hook, the median of {len(paths)} files"
    return beside(what, *pairs[len(pairs) // 2], "floor", at_most=3, aim=2)


def flags(tree):
    """Each beside a plain run of the whole project, which has one new fault."""
    if len(new := check(tree, "--new-since", "HEAD")) != 1:
        sys.exit(f"one fault was planted, and --new-since reports {new}")
    options = ([], ["--new-since", "HEAD"], ["--callbacks"])
    plain, *others = median_seconds([["pushcheck", *flags] for flags in options], tree)
    for flags, taken in zip(options[1:], others, strict=True):
        yield beside(f"`{' '.join(flags)}`", taken, plain, "a plain run")
    yield beside(
        "`--fix`", statistics.median(fix(tree) for _ in range(TURNS)), plain, "a plain run"
    )


def fix(tree):
    git(tree, "add", "--all")
    taken = seconds(["pushcheck", "--fix"], tree)
    if ORDINARY not in git(tree, "diff", "--name-only"):
        sys.exit("--fix left the planted fault")
    git(tree, "restore", ".")
    return taken


def pre_commit(tree, scratch):
    """With the hook installed from a copy of this work tree, and one file staged."""
    source = scratch / "pushcheck"
    shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in PACKAGE:
        shutil.copy(ROOT / name, source)
    revision = git(committed(source), "rev-parse", "HEAD")
    idle = {"id": "idle", "name": "idle", "entry": "true", "language": "system"}
    repos = [
        {"repo": str(source), "rev": revision, "hooks": [{"id": "pushcheck"}]},
        {"repo": "local", "hooks": [idle]},
    ]
    (tree / ".pre-commit-config.yaml").write_text(json.dumps({"repos": repos}), encoding="utf-8")
    git(tree, "add", "--all")
    environment = os.environ | {"PRE_COMMIT_HOME": str(scratch / "pre-commit")}
    commands = [["pre-commit", "run", name] for name in ("pushcheck", "idle")]
    first = seconds(commands[0], tree, env=environment)
    if b"planted" not in run(commands[0], tree, env=environment).stdout:
        sys.exit("pre-commit let the planted fault through")
    times = median_seconds(commands, tree, env=environment)
    yield beside("`pre-commit run`", *times, "a hook that does nothing")
    yield Figure("The first `pre-commit run`, which installs the hook", duration(first))


def action_set_up(scratch):
    launch = ROOT / "src/pushcheck/action/launch.py"
    code = "import runpy, sys; runpy.run_path(sys.argv[1])['install']()"
    command = [sys.executable, "-I", "-c", code, launch]
    taken = seconds(command, scratch, env=os.environ | {"RUNNER_TEMP": str(scratch)}, check=True)
    return Figure("The Action's set-up, once Python is there", duration(taken))
