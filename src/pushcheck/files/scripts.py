"""The Lua scripts of a repository. They are only searched, never parsed."""

import os
import re
from collections.abc import Iterator

from pushcheck.files.storage import Disk
from pushcheck.files.tree import Tree

_STRING_OR_COMMENT = re.compile(
    rb"""("(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|\[(=*)\[.*?\]\2\])"""
    rb"|--\[(=*)\[.*?\]\3\]|--[^\n]*",
    re.DOTALL,
)


def in_work_tree(tree: Tree) -> Iterator[bytes]:
    """None in an earlier commit: they decide only levels, and git may have to fetch each."""
    if not isinstance(tree.storage, Disk):
        return
    ignored, left_out = tree.storage.ignored(tree.root), tree.walk(tree.root).passed_over
    pending = [tree.root]
    while pending:
        folder = pending.pop()
        folders, files = tree.listing(folder)
        inner = (os.path.join(folder, name) for name in folders)
        pending += [path for path in inner if path not in ignored and path not in left_out]
        scripts = (os.path.join(folder, name) for name in files if name.endswith(".lua"))
        yield from (tree.read_if_possible(path) for path in scripts if path not in ignored)


def uses_coroutines(script: bytes) -> bool:
    """Whether it names the library outside its comments."""
    if b"coroutine" not in script:
        return False
    code = _STRING_OR_COMMENT.sub(lambda found: found[1] or b" ", script)
    return bool(re.search(rb"\bcoroutine\b", code))
