"""Finds where a function is used."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.go import types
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
            yield from _in_file(file, function.short_name, function, 0, len(file.source))
        return
    scope = function.scope.outer
    assert scope
    variable = holder_of(function)
    if variable is None:
        yield _reference(function.node, Site(function.node, scope))
    elif outer := variable.scope.function:
        yield from _in_file(function.file, variable.name, variable, variable.start, outer.end)
    else:
        for file in function.file.package.files:
            yield from _in_file(file, variable.name, variable, 0, len(file.source))


def holder_of(literal: Function) -> Variable | None:
    """The variable in `f := func() {}` or `f = func() {}`."""
    listed, scope = literal.node.parent, literal.scope.outer
    statement = listed.parent if listed and listed.type == "expression_list" else None
    if not (statement and scope) or len(children(listed)) != 1:
        return None
    left = statement.child_by_field_name("left") or statement.child_by_field_name("name")
    name = scope.file.text(left) if left else ""
    found = scope.local(name, statement.end_byte) or scope.file.declarations.get(name)
    return found if isinstance(found, Variable) else None


def _files_that_may_use(function: Function) -> Iterator[File]:
    home, name = function.file, function.short_name.encode()
    folder = os.path.dirname(home.path)
    yield home
    yield from (file for file in home.package.files if file is not home and name in file.source)
    if function.short_name[0].isupper():
        workspace = home.program.workspace
        for file in home.program.files_with(b"." + name):
            here = os.path.dirname(file.path)
            if file.package is not home.package and any(
                workspace.package_folder(imported.path, here) == folder
                for _, imported in file.imports
            ):
                yield file


def _in_file(
    file: File, name: str, wanted: Function | Variable, start: int, end: int
) -> Iterator[Reference]:
    word = re.compile(rb"%s(?!%s)" % (re.escape(name.encode()), NAME))
    for found in word.finditer(file.source, start, end):
        node = file.root.descendant_for_byte_range(*found.span())
        parent = node.parent if node else None
        if not (node and parent) or node.byte_range != found.span() or not node.is_named:
            continue
        if parent.child_by_field_name("name") == node and parent.type != "qualified_type":
            continue  # a declaration
        if parent.type in ("selector_expression", "qualified_type") and children(parent)[1] == node:
            node = parent
        elif node.type not in ("identifier", "type_identifier") or _is_assigned(node):
            continue
        site = Site(node, file.scope_at(node))
        is_sure = _means(site, wanted)
        if is_sure is not False:
            yield _reference(node, site)._replace(is_sure=bool(is_sure))


def _is_assigned(name: Node) -> bool:
    listed = name.parent
    return bool(listed and listed.parent and listed.parent.child_by_field_name("left") == listed)


def _means(site: Site, wanted: Function | Variable) -> bool | None:
    """None where the types do not tell."""
    if found := types.entities(*site):
        return wanted in found
    if not (isinstance(wanted, Function) and wanted.receiver and children(site.node)):
        return False
    operand = children(site.node)[0]
    if types.package_named(operand, site.scope):
        return False
    owner = types.type_of(operand, site.scope) or types.written(operand, site.scope)
    member = types.member(owner, wanted.short_name)
    if owner is None or (member and types.kind_of(member.owner) == "interface_type"):
        return None
    return bool(member and wanted in member.methods)


def _reference(node: Node, site: Site) -> Reference:
    parent = node.parent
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
    returned = rb"\breturn\b(?:[^\n;(]*[\s+])?\s*%s\s*(?:[-+\r\n;}]|//)" % re.escape(name.encode())
    is_result = any(result.name == name for result in user.results)
    return bool(name) and (is_result or bool(re.search(returned, user.source)))
