"""Finds functions by their syntax alone, so that pushcheck does not choose its own sample."""

import os
import re
from pathlib import Path

import tree_sitter_go
from tree_sitter import Language, Parser

PARSER = Parser(Language(tree_sitter_go.language()))
FUNCTIONS = ("function_declaration", "method_declaration", "func_literal")
CALLBACK = re.compile(rb"\(\s*(\w+\s+)?\*(\w+\.)?LState\s*\) (int|\((\w+ )?int\))")
PASSED_OVER = re.compile(rb"(?m)^// Code generated .* DO NOT EDIT\.|^//go:build ignore\b")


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


def lua_files(tree):
    """Each file of a package that names LState, less copies of the VM and what is not checked."""
    for sources in packages(tree):
        package = b"".join(sources.values())
        if b"LState" in package and b"type LState struct" not in package:
            yield from ((path, t) for path, t in sources.items() if not PASSED_OVER.search(t))


def functions(tree):
    """Each as a path and a node."""
    for path, text in lua_files(tree):
        for node in walk(PARSER.parse(text).root_node):
            if node.type in FUNCTIONS and node.child_by_field_name("body"):
                yield path, node


def callbacks(tree):
    return ((path, node) for path, node in functions(tree) if is_callback(node))


def is_callback(node):
    parts = [node.child_by_field_name(field) for field in ("parameters", "result")]
    return all(parts) and CALLBACK.fullmatch(b" ".join(part.text for part in parts))


def lines_of(node):
    return node.start_point[0] + 1, node.end_point[0] + 1
