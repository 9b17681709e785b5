"""What import contracts cannot see: the analysis holds Go objects, but never opens their trees."""

import ast
from pathlib import Path

import pytest

from pushcheck import analysis

ROOT = Path(analysis.__file__).parent
MODULES = sorted(path for path in ROOT.rglob("*.py") if path.parent.name != "sift")

TREES = {"node", "type_node", "value_node", "argument_nodes", "tree_at", "tree_of", "layout"}
INSIDE_A_TREE = {"children", "named_children", "child_by_field_name", "start_byte", "end_byte"}
OF_A_FILE = {"source", "root"}  # symbols have these too


def reads_of_syntax(code):
    return [
        f"line {node.lineno}: {ast.unparse(node)}"
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Attribute)
        if node.attr in {"text", *TREES, *INSIDE_A_TREE}
        or (node.attr in OF_A_FILE and ast.unparse(node.value).endswith("file"))
    ]


@pytest.mark.parametrize("module", MODULES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_the_analysis_reads_neither_text_nor_trees(module):
    assert reads_of_syntax(module.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "code", ["call.site.text", "of.node", "function.file.source", "file.root", "operand.children"]
)
def test_a_read_is_noticed(code):
    assert reads_of_syntax(code) == [f"line 1: {code}"]
