"""The hook, the server and the Action, on projects that pushcheck was not developed against."""

import json
import os
import re
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.server.editor import Editor

from .command import median_seconds, report, run
from .corpus import ROOT, projects
from .figures import Figure, duration, note
from .server import type_into
from .workflows import FIXABLE, committed, git, hook_and_floor

FILES, TURNS, EDITS = 3, 3, 7
INPUTS = "paths working-directory only-new upload-sarif category sarif-file"
FLAGS = "fail-on select ignore baseline"


def waits():
    """The hook, the server and the Action on projects that it was not developed against."""
    pairs, edits = defaultdict(dict), {}
    for repo, exported in projects("unseen"):
        with tempfile.TemporaryDirectory() as folder:
            tree = committed(shutil.copytree(exported, Path(folder, "project")))
            with_lua, without = files_to_edit(tree)
            for what, paths in ("a callback", with_lua), ("a file without Lua", without):
                for path in paths:
                    times = hook_and_floor(tree, path, TURNS)
                    pairs[f"Hook, {what}", "floor"][f"{repo} `{path}`"] = times
            for path in with_lua:
                with Editor(["pushcheck"], tree) as editor:
                    edits[f"{repo} `{path}`"] = statistics.median(type_into(editor, path, EDITS))
            times = action_and_command(tree, with_lua[0], Path(folder))
            pairs["The Action's check of a push", "a plain run"][repo] = times
    for (what, peer), own in pairs.items():
        ratios = {name: (ours / theirs, ours) for name, (ours, theirs) in own.items()}
        yield spread(what, ratios, lambda r, peer=peer: f"{duration(r[1])}, {r[0]:.1f}x {peer}")
    yield spread("Server, from an edit to its diagnostics", edits, duration)


def spread(what, results, show):
    ranked = sorted(results, key=results.get)
    for name in ranked:
        note(f"{what}: {name}: {show(results[name])}")
    middle, worst = results[ranked[len(ranked) // 2]], results[ranked[-1]]
    result = f"{show(middle)} as the median of {len(ranked)}; at worst {show(worst)} ({ranked[-1]})"
    return Figure(what, result)


def files_to_edit(tree):
    """Some with callbacks and some that do not name Lua, evenly spaced by path. None is a test."""
    with_callbacks = {each["path"] for each in report(tree, "--callbacks")["callbacks"]}
    paths = [p for p in git(tree, "ls-files", "*.go").splitlines() if not p.endswith("_test.go")]
    plain = [path for path in paths if is_plain((tree / path).read_bytes())]
    return evenly_spaced([p for p in paths if p in with_callbacks]), evenly_spaced(plain)


def is_plain(source):
    return b"lua" not in source.lower() and re.search(rb"\nfunc .*\{", source)


def evenly_spaced(paths):
    return sorted({paths[len(paths) * (2 * n + 1) // (2 * FILES)] for n in range(FILES)})


def action_and_command(tree, path, scratch):
    """The push has one new fault. The Action's packages are installed in the warm-up run."""
    before = git(tree, "rev-parse", "HEAD")
    with (tree / path).open("ab") as file:
        file.write(FIXABLE)
    git(tree, "commit", "--quiet", "--no-gpg-sign", "--all", "--message", "Plant a fault")
    event = {"before": before, "ref": "refs/heads/main", "repository": {"default_branch": "main"}}
    (scratch / "event").write_text(json.dumps(event), encoding="utf-8")
    environment = os.environ | {
        "PUSHCHECK_INPUTS": json.dumps(dict.fromkeys(f"{INPUTS} {FLAGS}".split(), "")),
        "PUSHCHECK_TOKEN": "",
        "GITHUB_EVENT_NAME": "push",
        "GITHUB_EVENT_PATH": str(scratch / "event"),
        "GITHUB_OUTPUT": str(scratch / "output"),
        "GITHUB_STEP_SUMMARY": str(scratch / "summary"),
        "GITHUB_SERVER_URL": "https://github.com",
        "GITHUB_REPOSITORY": "example/project",
        "RUNNER_TEMP": str(scratch),
    }
    action = [sys.executable, "-I", ROOT / "src/pushcheck/action/launch.py"]
    if b"'planted'" not in run(action, tree, env=environment).stdout:
        sys.exit(f"the Action missed the fault that was planted in {path}")
    return median_seconds([action, ["pushcheck"]], tree, turns=1, env=environment)
