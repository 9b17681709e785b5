"""What baselines of format 1 know a finding by. Users have such files, so this never changes."""

from itertools import pairwise

from pushcheck.go import syntax
from pushcheck.go.scope import Function, Site
from pushcheck.go.syntax import Node

_HEADED = ("if_statement", "expression_case", "type_case", "default_case", "communication_case")
_MOST_CONTEXT = 300  # characters


def owner(function: Function, lua_name: str | None) -> str:
    is_named = lua_name and function.is_literal
    return f"{function.qualified_name} {lua_name}" if is_named else function.qualified_name


def context(function: Function, site: Site) -> str:
    """The faulty code and the conditions around it, token by token."""
    line = syntax.lineage(function.node, site.node)
    headers = [
        _tokens(node, function, header_only=True)
        + " else" * (node.child_by_field_name("alternative") == inner)
        for node, inner in pairwise(line)
        if node.type in _HEADED
    ]
    return " > ".join([*headers, _tokens(site.node, function)])[-_MOST_CONTEXT:]


def _tokens(node: Node, function: Function, *, header_only: bool = False) -> str:
    body = ("statement_list", "else", "if_statement")
    parts = [child for child in node.children if child.type not in body] if header_only else [node]
    tokens = (
        function.file.text(leaf)
        for part in parts
        if not part.is_extra
        for leaf in syntax.leaves(part)
    )
    return " ".join(token.replace("\r", "") for token in tokens if token.strip(",; \r\n\t"))
