"""Picks the declarations that are worth parsing, in a file that Lua reaches only through others."""

import re
from collections.abc import Sequence

from pushcheck.analysis.sift import triggers, words
from pushcheck.analysis.sift.excerpts import Excerpt
from pushcheck.files.declarations import Declaration
from pushcheck.go.program import File
from pushcheck.go.syntax import Node, children
from pushcheck.model import Span

# A wrapper may return the count of a literal that takes a holder, and never uses its state.
_MAY_GIVE_COUNT = re.compile(rb"\)[\s(]*+(?:\w++\s++)?int\b")


def worth_parsing(file: File, within: Sequence[Span] | None) -> list[Node]:
    """Top-level nodes, in source order. Those outside `within` may be left out."""
    relevance = file.program.workspace.relevance
    if not file.program.sifts or relevance.names_lua(file.path) or b"pushcheck" in file.source:
        return file.root.children
    return [
        node
        for each in relevance.declarations(file.path)
        if not within or any(span.start < each.end and each.start < span.end for span in within)
        if b"func" in each.words and _may_matter(file, each)
        for node in children(file.tree_at(each.start))
        if node.start_byte < each.end and each.start < node.end_byte
    ]


def _may_matter(file: File, declaration: Declaration) -> bool:
    code = declaration.code
    excerpt = Excerpt(code, declaration.words)
    if words.may_lead_to_state(file, excerpt) or triggers.may_misuse_table(excerpt):
        return True
    literal = code.find(b"func", 1)
    return literal > 0 and _MAY_GIVE_COUNT.search(code, literal) is not None
