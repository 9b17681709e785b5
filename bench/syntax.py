"""Finds callbacks by their signature alone, so that pushcheck does not choose its own sample."""

import os
import re
from pathlib import Path

import tree_sitter_go
from tree_sitter import Language, Parser

PARSER = Parser(Language(tree_sitter_go.language()))
FUNCTIONS = ("function_declaration", "method_declaration", "func_literal")
CALLBACK = re.compile(rb"\(\s*(\w+\s+)?\*(\w+\.)?LState\s*\) (int|\((\w+ )?int\))")
GENERATED = re.compile(rb"^// Code generated .* DO NOT EDIT\.", re.MULTILINE)


def walk(node, into_functions=True):
    stack = list(node.named_children)
    while stack:
        node = stack.pop()
        yield node
        if into_functions or node.type not in FUNCTIONS:
            stack.extend(node.named_children)


def packages(tree):
    """The text of each Go file, folder by folder, less tests and what Go passes over."""
    for folder, subfolders, names in os.walk(tree):
        kept = (s for s in subfolders if s not in ("vendor", "testdata") and s[0] not in "._")
        subfolders[:] = sorted(kept)
        files = [
            Path(folder, n) for n in sorted(names) if re.fullmatch(r"[^._].*(?<!_test)\.go", n)
        ]
        yield {file.relative_to(tree).as_posix(): file.read_bytes() for file in files}


def callbacks(tree):
    """Each as a path and a node, outside generated files and copies of the VM."""
    for sources in packages(tree):
        if any(b"type LState struct" in text for text in sources.values()):
            continue
        for path, text in sources.items():
            if b"LState" in text and not GENERATED.search(text):
                yield from ((path, n) for n in walk(PARSER.parse(text).root_node) if is_callback(n))


def is_callback(node):
    if node.type not in FUNCTIONS or not node.child_by_field_name("body"):
        return False
    parts = [node.child_by_field_name(field) for field in ("parameters", "result")]
    return all(parts) and CALLBACK.fullmatch(b" ".join(part.text for part in parts))


def lines_of(node):
    return node.start_point[0] + 1, node.end_point[0] + 1
