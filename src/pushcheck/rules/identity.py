"""Describes a fault by its cause, in terms that outlast layout, comments and renames.

Baselines hold these descriptions, so a change to what they say needs a new format.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from pushcheck.go import labels, syntax
from pushcheck.go.scope import Function, Scope, Site
from pushcheck.go.syntax import Node, children
from pushcheck.model import Identity

_HEADED = ("if_statement", "expression_case", "type_case", "default_case", "communication_case")
_BODIES = ("block", "statement_list", "else", "if_statement")
_ASSIGNING = ("short_var_declaration", "assignment_statement")
_SILENT = (",", ";", "func_literal")
_MOST_TEXT = 300  # characters


class Branch(NamedTuple):
    """One way through an `if` or a `switch`."""

    site: Site  # a condition, a case clause, or the switch if no case matches
    is_taken: bool


class _Body(NamedTuple):
    """The tokens of a function, less those of the literals in it."""

    starts: list[int]
    without_locals: str  # they are numbered
    without_names: str  # all are numbered


def of_fault(
    rule: str, function: Function, site: Site, branch: Branch | None = None, about: str = ""
) -> Identity:
    """`about` stands for the code at `site`, where that is only one place that shows the fault."""
    function = site.scope.function or function
    places = " ".join(_place(each) for each in (site, *(branch or ())[:1]))
    identity = _identity(rule, function, f"{places} {branch and branch.is_taken}")
    return identity._replace(code=about or _code(site), branch=_branch(branch) if branch else "")


def of_function(rule: str, function: Function) -> Identity:
    """For a rule that gives a function one finding at most."""
    return _identity(rule, function, "")


def by_name(rule: str, function: Function) -> Identity:
    """For a function that may be too large to read through."""
    return Identity(rule, labels.name_of(function.node, function.file.source), "")


def _identity(rule: str, function: Function, place: str) -> Identity:
    body = _body(function)
    digest, shape = (
        f"{crc32(f'{place} {text}'.encode()):08x}"
        for text in (body.without_locals, body.without_names)
    )
    return by_name(rule, function)._replace(digest=digest, shape=shape)


def _place(site: Site) -> str:
    """How many tokens of its function come before it."""
    starts = _body(site.scope.function).starts if site.scope.function else []
    return str(sum(start < site.node.start_byte for start in starts))


@lru_cache(maxsize=1)
def _body(function: Function) -> _Body:
    tokens = _tokens(function.body or function.node, function.scope)
    variables: dict[object, int] = {}
    names: dict[object, int] = {}
    without_locals, without_names = [], []
    for token in tokens:
        plain = anonymous = _text(token)
        if token.node.type.endswith("identifier"):
            local = _local(token)
            anonymous = f"${names.setdefault(local or plain, len(names))}"
            plain = f"${variables.setdefault(local, len(variables))}" if local else plain
        without_locals.append(plain)
        without_names.append(anonymous)
    starts = [token.node.start_byte for token in tokens]
    return _Body(starts, " ".join(without_locals), " ".join(without_names))


def _code(site: Site) -> str:
    return " > ".join([*_conditions(site), _spelt(site)])[-_MOST_TEXT:]


def _branch(branch: Branch) -> str:
    node, scope = branch.site
    if node.type in _HEADED:
        parts = [*_conditions(branch.site), _header(branch.site)]
    elif node.parent and node.parent.child_by_field_name("condition") == node:
        parts = _conditions(branch.site)
    else:
        parts = [*_conditions(branch.site), _header(Site(node, scope), upto="{")]
    return (" > ".join(parts) + " else" * (not branch.is_taken))[-_MOST_TEXT:]


def _conditions(site: Site) -> list[str]:
    """Those of the branches around it."""
    function = site.scope.function
    if not function:
        return []
    found, scope = [], function.scope
    for node, inner in pairwise(syntax.lineage(function.node, site.node)):
        scope = scope.at(node)
        if node.type in _HEADED and inner != node.child_by_field_name("initializer"):
            is_else = inner == node.child_by_field_name("alternative")
            found.append(_header(Site(node, scope)) + " else" * is_else)
    return found


def _header(site: Site, upto: str = ":") -> str:
    words = []
    for part in site.node.children:
        if part.type == upto or part.type in _BODIES:
            break
        if not part.is_extra and part != site.node.child_by_field_name("initializer"):
            words.append(_spelt(Site(part, site.scope), with_origins=True))
    return " ".join(filter(None, words))


def _spelt(site: Site, *, with_origins: bool = False) -> str:
    """Token by token, with `_` for each local name."""
    return " ".join(
        (_origin(token) if with_origins else "_") if _local(token) else _text(token)
        for token in _tokens(*site)
    )


def _origin(variable: Site) -> str:
    """What was last assigned to it. That tells one `err != nil` from the next."""
    node, scope = variable
    while node.parent and node.type not in syntax.FUNCTIONS:
        earlier = [each for each in children(node.parent) if each.end_byte <= node.start_byte]
        for statement in reversed(earlier):
            if statement.type in _ASSIGNING and children(statement):
                left, *_, right = children(statement)
                if variable.text in map(scope.file.text, children(left)):
                    return f"({_spelt(Site(right, scope))})"
        node = node.parent
    return "_"


def _tokens(node: Node, scope: Scope) -> list[Site]:
    found: list[Site] = []
    _add_tokens([node], scope, found)
    return found


def _add_tokens(nodes: list[Node], scope: Scope, found: list[Site]) -> None:
    for node in nodes:
        kind = node.type
        if kind in _SILENT or node.is_extra:
            continue
        if node.child_count and not kind.endswith("string_literal"):
            _add_tokens(node.children, scope if scope.node == node else scope.at(node), found)
        elif scope.file.source[node.start_byte : node.end_byte].strip():
            found.append(Site(node, scope))


def _text(token: Site) -> str:
    return token.scope.file.text(token.node).replace("\r", "")


def _local(token: Site) -> object:
    """What the token names or declares, if a function declares that."""
    node, scope = token
    if node.type not in ("identifier", "type_identifier"):
        return None
    if _is_declared(node):  # the variable of a type switch belongs to its cases
        return scope.names.get(token.text) or node.start_byte
    return scope.local(token.text, node.start_byte)


def _is_declared(name: Node) -> bool:
    parent = name.parent
    if parent and parent.type == "expression_list":
        return parent.next_sibling is not None and parent.next_sibling.type == ":="
    return parent is not None and name in syntax.names(parent) and parent.type.endswith("_spec")
