"""Large amounts of real Go, for crashes and for syntax that is misread."""

import re
import tempfile
from pathlib import Path

from .command import check, report_once, run
from .corpus import projects
from .figures import Figure, note, share
from .syntax import PASSED_OVER, packages

IMPORT = b'; import planted "github.com/yuin/gopher-lua"'
FAULT = b"\nfunc planted%d(L *planted.LState) int { L.Push(planted.LTrue); return 0 }\n"
PACKAGE_CLAUSE = re.compile(rb"(?:\s|//.*|/\*(?s:.*?)\*/)*+package \w+")


def sweep():
    """The corpus, and Go's standard library with a fault planted in every file. Needs Go."""
    warnings = 0
    for repo, tree in projects():  # an internal error is exit 2, which fails the measure
        for problem in report_once(tree, "--select", "all")["problems"]:
            note(f"{repo} {problem['path']}:{problem['line']}: {problem['message']}")
            warnings += 1
    yield Figure("Warnings about syntax or limits in the corpus", f"{warnings:,}")
    go_root, version = run(["go", "env", "GOROOT", "GOVERSION"], ".", text=True).stdout.splitlines()
    with tempfile.TemporaryDirectory() as tree:
        planted = plant(Path(go_root, "src"), tree)
        found = {finding.path for finding in check(tree) if finding.rule == "return-too-low"}
    for path in sorted(planted - found):
        note(f"{path}: the planted fault is missed")
    what = f"Files of {version}'s library whose fault is found"
    yield share(what, len(planted & found), len(planted), goal=1)


def plant(library, tree):
    """Left as they are, these files could not touch Lua, and pushcheck would parse none."""
    planted = set()
    for sources in packages(library):
        for path, text in sources.items():
            declares_own_int = Path(path).parent.name == "builtin"
            if not (PASSED_OVER.search(text) or declares_own_int):
                end = PACKAGE_CLAUSE.match(text).end()
                target = Path(tree, path)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(text[:end] + IMPORT + text[end:] + FAULT % len(planted))
                planted.add(path)
    return planted
