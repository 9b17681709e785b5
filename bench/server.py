"""The language server, as an editor sees it."""

import statistics
import time

from tests.server.editor import Editor

from .command import run
from .corpus import project
from .figures import Figure, duration

ORDINARY = "vadv/gopher-lua-libs", "storage/api.go"
LARGE = "ikemen-engine/Ikemen-GO", "src/script.go"
PLANTED = "\nfunc planted%d(L *lua.LState) int {\n\tL.Push(L.NewTable())\n\treturn 2\n}\n"
WARM_UP, MANY_EDITS, MOST_GROWTH = 10, 1000, 2  # the last in megabytes


def server():
    """The time from an edit to its diagnostics, and memory over 1,000 edits."""
    yield latency(*ORDINARY, edits=50, limit=0.1)
    yield latency(*LARGE, edits=10, limit=1)
    yield whole_check(*LARGE, edits=10)
    yield growth(*ORDINARY)


def latency(repo, name, edits, limit):
    with Editor(["pushcheck"], project(repo)) as editor:
        times = list(type_into(editor, name, edits))
    median = statistics.median(times)
    result = f"{duration(median)} as the median of {edits}, {duration(max(times))} at worst"
    what = f"From an edit to its diagnostics, {repo} `{name}`"
    return Figure(what, result, f"under {duration(limit)}", median < limit)


def whole_check(repo, name, edits):
    """A large file gets a preview first, which has news only of the edited functions."""
    with Editor(["pushcheck"], project(repo)) as editor:
        times = list(type_into(editor, name, edits, answers=2))
    result = f"{duration(statistics.median(times))} as the median of {edits}"
    return Figure(f"From an edit to the new check of all of `{name}`", result)


def growth(repo, name):
    with Editor(["pushcheck"], project(repo)) as editor:
        typing = type_into(editor, name, WARM_UP + MANY_EDITS)
        before, after = (
            megabytes(editor.server.pid)
            for done, _ in enumerate(typing, 1)
            if done in (WARM_UP, WARM_UP + MANY_EDITS)
        )
    what, target = f"Memory over {MANY_EDITS:,} edits", f"at most {MOST_GROWTH} MB more"
    return Figure(
        what, f"from {before:.1f} to {after:.1f} MB", target, after - before <= MOST_GROWTH
    )


def type_into(editor, name, edits, answers=1):
    """Seconds for each edit. Each plants a new fault, which must be among its diagnostics."""
    text = (editor.root / name).read_text("utf-8")
    editor.open(name, text)
    expected = len(editor.diagnostics(name)) + 1
    for number in range(edits):
        start = time.perf_counter()
        editor.edit(name, text + PLANTED % number)
        counts = [len(editor.diagnostics(name)) for _ in range(answers)]
        yield time.perf_counter() - start
        assert set(counts) == {expected}, counts


def megabytes(pid):
    """Resident, of the server and of its children. Those start the workers, which do not last."""
    rows = run(["ps", "-A", "-o", "pid=,ppid=,rss="], ".").stdout.splitlines()
    processes = ([*map(int, row.split())] for row in rows)
    return sum(kilobytes for *family, kilobytes in processes if pid in family) * 1024 / 1e6
