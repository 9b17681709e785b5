"""Knows GopherLua's own files in a project that carries a copy of it."""

import os
import re

from pushcheck.files.tree import Tree

_OWN_FILES = """
    alloc auxlib baselib channellib compile config coroutinelib debuglib function iolib linit
    loadlib mathlib opcode oslib package script_test state stringlib table tablelib testutils_test
    utils value vm
"""
_ENDINGS = tuple(
    f"{os.sep}{stem}{ending}" for stem in _OWN_FILES.split() for ending in (".go", "_test.go")
)


def is_copied(tree: Tree, path: str) -> bool:
    """Whether a file is one of the VM's, or its test, in a repository that is not the VM."""
    if not path.endswith(_ENDINGS):
        return False
    folder = os.path.dirname(path)
    return (
        folder != tree.root
        and {"value.go", "vm.go", "baselib.go"}.issubset(tree.listing(folder).files)
        and _declares_state(tree.read_if_possible(os.path.join(folder, "value.go")))
    )


def _declares_state(source: bytes) -> bool:
    return re.search(rb"\btype\s+LState\s+struct\b", source) is not None
