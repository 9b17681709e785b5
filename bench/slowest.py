"""The longest that one file or one function takes."""

import time

from pushcheck.analysis.models.catalog import LIBRARIES
from pushcheck.check import Checker
from pushcheck.files.workspace import Workspace
from pushcheck.go.program import Program
from pushcheck.go.scope import functions_in
from pushcheck.model import WHOLE, Share

from .corpus import projects
from .figures import Figure, duration
from .syntax import lua_files

MOST_SECONDS = 1


def slowest():
    """Processor time for the slowest file and the slowest function of the corpus."""
    files = [
        (timed(checker(tree), tree / path)[0], repo, tree, path)
        for repo, tree in projects()
        for path, text in lua_files(tree)
        if b"func" in text
    ]
    if not files:
        return
    files.sort(reverse=True)
    most, repo, _, path = files[0]
    yield Figure("The slowest file", f"{duration(most)} ({repo} `{path}`)")
    most, place = 0, ""
    for of_file, repo, tree, path in files:
        if of_file > most:  # no function takes longer than its file
            for taken, line in functions_timed(tree, path):
                most, place = max((most, place), (taken, f"{repo} `{path}:{line}`"))
    target = f"at most {duration(MOST_SECONDS)}"
    yield Figure(
        "The slowest function", f"{duration(most)} ({place})", target, most <= MOST_SECONDS
    )


def checker(tree):
    """A new one, which has read and summarised nothing yet."""
    return Checker(Workspace.on_disk(str(tree)), {})


def program(tree):
    return Program(Workspace.on_disk(str(tree)), LIBRARIES)


def timed(checking, file, share=WHOLE):
    path, start = str(file.resolve()), time.process_time()
    report = checking.check(path, share=share)
    return time.process_time() - start, report


def functions_timed(tree, path):
    """With its line. A helper's time goes to the first function of the file that needs it."""
    checking, file = checker(tree), tree / path
    text = file.read_bytes()
    timed(checking, file, Share(0, len(text)))  # too small to hold a function, so it only parses
    starts = [each.start for each in functions_in(program(tree).file(str(file.resolve())))]
    for index, start in enumerate(starts):
        taken, _ = timed(checking, file, Share(index, len(starts)))
        yield taken, text.count(b"\n", 0, start) + 1
