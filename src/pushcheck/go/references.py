"""Finds where a function is used."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.go import syntax, types
from pushcheck.go.program import File
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.go.syntax import NAME, Node, children

_TRANSPARENT = ("parenthesized_expression", "generic_type", "type_instantiation_expression")


class Reference(NamedTuple):
    site: Site  # the expression that stands for the function
    call: Node | None  # the call of it, unless it is used as a value
    is_sure: bool = True  # or else the receiver is an interface, or of a type that is not known

    @property
    def user(self) -> Function | None:
        return self.site.scope.function


def references(function: Function) -> Iterator[Reference]:
    """The nearest come first. A literal that a variable holds is used where the variable is."""
    if not function.is_literal:
        for file in _files_that_may_use(function):
            for site in _words(file, function.short_name, 0, len(file.source)):
                if (is_sure := _means(site, function)) is not False:
                    yield _reference(site)._replace(is_sure=bool(is_sure))
    elif variable := holder_of(function):
        yield from (_reference(site) for site in mentions(variable) if not _is_assigned(site.node))
    elif scope := function.scope.outer:
        yield _reference(Site(function.node, scope))


def mentions(variable: Variable) -> Iterator[Site]:
    """Those in its own package, less its declaration."""
    home, function = variable.scope.file, variable.scope.function
    for file in [home] if function else home.package.files:
        start, end = (variable.start, function.end) if function else (0, len(file.source))
        for site in _words(file, variable.name, start, end):
            if variable in types.entities(*site):
                yield site


def holder_of(literal: Function) -> Variable | None:
    """The variable in `f := func() {}` or `f = func() {}`."""
    listed, scope = literal.node.parent, literal.scope.outer
    statement = listed.parent if listed and listed.type == "expression_list" else None
    if not (statement and scope) or len(children(listed)) != 1:
        return None
    left = statement.child_by_field_name("left") or statement.child_by_field_name("name")
    if left is None:
        return None
    name = scope.file.text(left)
    found = scope.local(name, statement.end_byte) or scope.file.declarations.get(name)
    return found if isinstance(found, Variable) else None


def _files_that_may_use(function: Function) -> Iterator[File]:
    home, name = function.file, function.short_name.encode()
    folder = os.path.dirname(home.path)
    yield home
    yield from (file for file in home.package.files if file is not home and name in file.source)
    if function.short_name[0].isupper():
        workspace = home.program.workspace
        for file in home.program.files_with(name):
            here = os.path.dirname(file.path)
            if file.package is not home.package and any(
                workspace.package_folder(imported.path, here) == folder
                for _, imported in file.imports
            ):
                yield file


def _words(file: File, name: str, start: int, end: int) -> Iterator[Site]:
    """Where a name is used: on its own, or with what stands before its dot."""
    word = re.compile(rb"%s(?!%s)" % (re.escape(name.encode()), NAME))
    for found in word.finditer(file.source, start, end):
        node = file.root.descendant_for_byte_range(*found.span())
        parent = node.parent if node else None
        if not (node and parent) or node.byte_range != found.span():
            continue
        if parent.type in ("selector_expression", "qualified_type") and children(parent)[1] == node:
            yield Site(parent, file.scope_at(parent))
        elif node.type in ("identifier", "type_identifier") and node not in syntax.names(parent):
            yield Site(node, file.scope_at(node))


def _is_assigned(name: Node) -> bool:
    listed = name.parent
    return bool(listed and listed.parent and listed.parent.child_by_field_name("left") == listed)


def _means(site: Site, wanted: Function) -> bool | None:
    """None where the types do not tell."""
    if found := types.entities(*site):
        return wanted in found
    if not (wanted.receiver and children(site.node)):
        return False
    operand = children(site.node)[0]
    if types.package_named(operand, site.scope):
        return False
    owner = types.type_of(operand, site.scope) or types.written(operand, site.scope)
    member = types.member(owner, wanted.short_name)
    if owner is None or (member and types.kind_of(member.owner) == "interface_type"):
        return None
    return bool(member and wanted in member.methods)


def _reference(site: Site) -> Reference:
    node, parent = site.node, site.node.parent
    while parent and (parent.type in _TRANSPARENT or parent.type == "index_expression"):
        node, parent = parent, parent.parent
    is_call = parent and parent.type in ("call_expression", "type_conversion_expression")
    return Reference(site, parent if is_call and children(parent)[0] == node else None)


def is_returned(call: Node, user: Function) -> bool:
    """Whether the result of a call may be, or be added to, what the function around it returns."""
    parent = call.parent
    while parent and parent.type in ("parenthesized_expression", "binary_expression"):
        if (sign := parent.child_by_field_name("operator")) and sign.type != "+":
            return False
        parent = parent.parent
    statement = parent.parent if parent and parent.type == "expression_list" else None
    if statement is None or statement.type == "return_statement":
        return statement is not None
    left = statement.child_by_field_name("left") or statement.child_by_field_name("name")
    name = user.file.text(left) if left else ""
    returned = rb"\breturn\b(?:[^\n;]*[\s+])?\s*%s\s*(?:[-+\r\n;}]|//)" % re.escape(name.encode())
    is_result = any(result.name == name for result in user.results)
    return bool(name) and (is_result or bool(re.search(returned, user.source)))
