"""Parses Go. Positions are byte offsets into the file as it is saved."""

import re
from collections.abc import Iterator

from tree_sitter import Language, Node, Parser, Range

from pushcheck.files import declarations
from pushcheck.go.errors import DamagedError
from pushcheck.imports import submodule

__all__ = ["Node"]

NAME = rb"[\w\x80-\xff]"
FUNCTIONS = frozenset({"function_declaration", "method_declaration", "func_literal"})
WRAPPERS = frozenset({"parenthesized_expression", "parenthesized_type", "literal_element"})

_GO = Language(submodule("tree_sitter_go", "_binding").language())
# The grammar predates `new(expr)`. An argument that is a type literal still needs the real `new`.
_TYPE_LITERAL = rb"\**(?:\[|map\[|(?:<-)?chan\b|func\b|struct\b|interface\b)"
_OPENS_VALUE = rb"(?:[^(){}\n]|(?<=struct|erface)\{\})*(?<!struct|erface)(?<!struct |erface )\{"
_NEW_OF_VALUE = rb"\bnew(?=\s*\((?!\s*%s(?!%s)))" % (_TYPE_LITERAL, _OPENS_VALUE)
# It also predates methods with type parameters.
_GENERIC_METHOD = (
    rb"(?m)((?:^|;)[ \t]*func\s*\([^()]*\)\s*%s+\s*)(\[(?:[^][]|\[[^][]*\])*\])(?=\s*\()" % NAME
)

_COMMENT_OR_TEXT = (
    rb"""/\*(?s:.*?)\*/|//[^\n]*+|`[^`]*+`|"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]|\\.)++'"""
)
_WHOLE_TOKENS = rb"""(?:[^"'`/]++|%s|/(?!\*))*+""" % _COMMENT_OR_TEXT


def parse(source: bytes, part: tuple[int, int] | None = None) -> Node:
    """The tree of a file, or of one range of it."""
    parser = Parser(_GO)
    if part:
        parser.included_ranges = [Range((0, 0), (1 << 30, 0), *part)]
    root = parser.parse(source).root_node
    if root.has_error and (older := _in_older_syntax(source)) != source:
        root = parser.parse(older).root_node
    return root


def _in_older_syntax(source: bytes) -> bytes:
    """Text of the same length, so that every node still points at the real source."""
    code, older = declarations.code_of(source), bytearray(source)
    for found in re.finditer(_NEW_OF_VALUE, code):
        older[found.start() : found.end()] = b"nEw"
    for found in re.finditer(_GENERIC_METHOD, code):
        older[found.start(2) : found.end(2)] = b" " * len(found[2])
    return bytes(older)


def bare(source: bytes) -> bytes:
    """Without comments, strings and runes."""
    return re.sub(declarations.TEXT, b"", source)


def is_outside_text(source: bytes, offset: int, start: int = 0) -> bool:
    """Whether the start of a line lies in no raw string and no block comment, as `start` does."""
    if source.find(b"`", start, offset) < 0 and source.find(b"/*", start, offset) < 0:
        return True
    return re.compile(_WHOLE_TOKENS).fullmatch(source, start, offset) is not None


def errors(root: Node) -> Iterator[Node]:
    """The outermost nodes that are not Go, in source order."""
    pending = [root]
    while pending:
        node = pending.pop()
        # The grammar wants a line end before the `)` of `const (a = 1)`. Go does not.
        if node.is_error or (node.is_missing and not node.type.startswith("source_file_token")):
            yield node
        else:
            pending += [child for child in reversed(node.children) if child.has_error]


def children(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    named = node.named_children if node else []
    for child in named:
        if child.is_extra:
            return [each for each in named if not each.is_extra]
    return named


def sides(selector: Node) -> tuple[Node, Node]:
    """What stands before and after the dot."""
    parts = selector.children
    return parts[0], parts[-1]


def field(node: Node, name: str) -> Node:
    """A child that the grammar always gives this kind of node."""
    child = node.child_by_field_name(name)
    if child is None:
        raise DamagedError
    return child


def names(node: Node) -> list[Node]:
    """The identifiers that a declaration introduces."""
    return [child for child in node.children_by_field_name("name") if child.is_named]


def statements(holder: Node) -> list[Node]:
    """What a block or a case clause runs."""
    for child in holder.named_children:
        if child.type == "statement_list":
            return children(child)
    return []


def unwrapped(node: Node) -> Node:
    while node.type in WRAPPERS:
        node = children(node)[0]
    return node


def lineage(root: Node, node: Node) -> list[Node]:
    """The nodes below `root` down to `node`, which is the last."""
    line = []
    step: Node | None = root
    while step and step != node and (step := step.child_with_descendant(node)):
        line.append(step)
    return line


def leaves(node: Node) -> Iterator[Node]:
    """The tokens of a node, less its comments and the bodies of the functions in it."""
    pending = [node]
    while pending:
        node = pending.pop()
        if not node.child_count or node.type.endswith("string_literal"):
            yield node
        elif node.type != "block":
            pending += [child for child in reversed(node.children) if not child.is_extra]
