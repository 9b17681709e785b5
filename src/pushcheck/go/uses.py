"""The index of uses: what a function uses, and where in the repository a name is used.

Bytes choose the files and declarations to parse. What a word means there is read from the tree.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.files.declarations import offsets
from pushcheck.go import inference, names, statements, syntax, types
from pushcheck.go.expressions import lowered
from pushcheck.go.focus import EVERYTHING
from pushcheck.go.ir import Body, Call
from pushcheck.go.methods import signature
from pushcheck.go.places import FieldOf, Place, place_of
from pushcheck.go.program import File, Package
from pushcheck.go.scope import Function, Site, Type, Variable, scope_at
from pushcheck.go.syntax import Node, children, field
from pushcheck.go.usage import Assigned, Derived, Listed, Role, Stored, role_of

_WITH_PARTS = ("struct", "pointer", "interface")  # a method changes these, and not the variable


def body_of(function: Function) -> Body:
    return function.file.program.once(statements.lower, function, EVERYTHING)


def bodies_in(function: Function) -> Iterator[Body]:
    """Its own, and those of the literals in it."""
    body = body_of(function)
    yield body
    for literal in body.literals:
        yield from bodies_in(literal)


def deferred_in(function: Function) -> Iterator[Call]:
    """With those of its literals. Nothing else of the function is lowered."""
    file = function.file
    for keyword in _nodes_of(file, "defer", function.start, function.end, function.node):
        statement = keyword.parent if keyword.type == "defer" else None
        for node in children(statement):
            if isinstance(call := lowered(Site(node, scope_at(file, node))), Call):
                yield call


class Use(NamedTuple):
    """An expression that gives some value."""

    site: Site
    is_sure: bool = True  # or else it is a method of an interface, or of a type that is not known

    @property
    def user(self) -> Function | None:
        return self.site.scope.function

    @property
    def role(self) -> Role:
        """What is done with the value."""
        return self.site.scope.file.program.once(role_of, self.site)

    @property
    def may_assign(self) -> bool:
        parent = self.site.node.parent
        if parent and parent.type in ("argument_list", "selector_expression"):
            return False  # their roles take long to work out
        role = self.role
        return isinstance(role, Assigned) or (isinstance(role, Derived) and role.is_address)


def of_function(function: Function) -> Iterator[Use]:
    """The nearest come first. A literal that a variable holds is used where the variable is."""
    if function.is_literal:
        assert function.scope.outer
        written = Use(Site(function.node, function.scope.outer))
        role = written.role
        if isinstance(role, Stored) and isinstance(role.place, Variable):
            yield from (use for use in of_place(role.place) if not isinstance(use.role, Assigned))
        else:
            yield written
        return
    for site in _words_in_reach(function.file, function.short_name):
        if (is_sure := _means(site, function)) is not False:
            yield Use(site, bool(is_sure))


def of_place(place: Place) -> Iterator[Use]:
    """Where a variable or a field is read or assigned. Declarations and literals are left out."""
    if isinstance(place, FieldOf):
        assert place.owner.scope
        for site in _words_in_reach(place.owner.scope.file, place.name):
            if site.node.type in names.SELECTORS and place_of(site) == place:
                yield Use(site)
        return
    file, function = place.scope.file, place.scope.function
    if function:
        sites = sites_of(file, place.name, place.start, function.end, function.node)
    else:
        sites = _words_in_reach(file, place.name)
    yield from (Use(site) for site in sites if place in names.entities(*site))


def is_reassigned(variable: Variable) -> bool:
    """Whether anything in sight but its declaration may give it a value."""
    of = inference.of_variable(variable)
    has_methods = of is not None and of.is_in_sight and types.kind_of(of) not in _WITH_PARTS
    return any(
        use.may_assign or (has_methods and _gives_address(use)) for use in of_place(variable)
    )


def _gives_address(receiver: Use) -> bool:
    """`v.set()` stands for `(&v).set()`, if the method takes a pointer."""
    node, scope = receiver.site
    is_selected = node.parent is not None and node.parent.type == "selector_expression"
    member = inference.member_of(node.parent, scope) if node.parent and is_selected else None
    receivers = (each.receiver for each in (member.methods if member else ()))
    return any(
        types.kind_of(inference.of_variable(each)) == "pointer" for each in receivers if each
    )


def in_literals(place: FieldOf) -> Iterator[Use]:
    """The values that composite literals give a field, by position or by key."""
    assert place.owner.scope
    found = {use: None for body in _literals_of(place.owner) for use in elements_of(body)}
    for file in _files_in_reach(place.owner.scope.file, place.name):
        for name in _nodes_of(file, place.name):
            if name.parent and name.parent.parent and _is_key(name):  # it may be promoted
                value = syntax.unwrapped(children(name.parent.parent)[-1])
                found[Use(Site(value, scope_at(file, value)))] = None
    return (use for use in found if isinstance(use.role, Listed) and use.role.place == place)


def _literals_of(struct: Type) -> Iterator[Site]:
    """The bodies of the composite literals that name this type."""
    assert struct.scope
    for node, scope in _words_in_reach(struct.scope.file, struct.name):
        holder = node.parent
        while holder and holder.type in ("generic_type", "pointer_type", "slice_type", "map_type"):
            holder = holder.parent
        if not (holder and holder.type == "composite_literal"):
            continue
        if types.written(node, scope) == struct:
            body = field(holder, "body")
            is_direct = types.kind_of(types.written(field(holder, "type"), scope)) == "struct"
            inner = [syntax.unwrapped(children(each)[-1]) for each in children(body)]
            bodies = [body] if is_direct else [each for each in inner if each.type == body.type]
            yield from (Site(each, scope) for each in bodies)


def _words_in_reach(home: File, name: str) -> Iterator[Site]:
    return (site for file in _files_in_reach(home, name) for site in sites_of(file, name))


def _files_in_reach(home: File, name: str) -> Iterator[File]:
    word, package = name.encode(), home.package
    yield home
    yield from (file for file in package.files if file is not home and word in file.source)
    if name[:1].isupper():
        for file in home.program.once(home.program.files_with, word):
            if file.package is not package and _may_see(file.package, package):
                yield file


def _may_see(user: Package, package: Package) -> bool:
    return package in user.dependencies


def sites_of(
    file: File, name: str, start: int = 0, end: int | None = None, tree: Node | None = None
) -> Iterator[Site]:
    """Where a name is used: on its own, or with what stands before its dot."""
    for node in _nodes_of(file, name, start, end, tree):
        if not (parent := node.parent) or parent.type == "package_clause":
            continue
        if parent.type in names.SELECTORS and children(parent)[1] == node:
            yield Site(parent, scope_at(file, parent))
        elif node.type in names.NAMES and node not in syntax.names(parent) and not _is_key(node):
            yield Site(node, scope_at(file, node))


def _nodes_of(
    file: File, name: str, start: int = 0, end: int | None = None, tree: Node | None = None
) -> Iterator[Node]:
    word = name.encode()
    for at in offsets(word, file.source, start, end):
        node = (tree or file.tree_at(at)).descendant_for_byte_range(at, at + len(word))
        if node and node.byte_range == (at, at + len(word)):
            yield node


def _is_key(name: Node) -> bool:
    element = name.parent
    pair = element.parent if element else None
    return pair is not None and pair.type == "keyed_element" and children(pair)[0] == element


def _means(site: Site, wanted: Function) -> bool | None:
    """None where the types do not tell, as for a type parameter."""
    if found := names.entities(*site):
        return wanted in found
    if not (wanted.receiver and site.node.type in names.SELECTORS):
        return False
    operand, libraries = children(site.node)[0], wanted.file.program.libraries
    owner = inference.type_of(operand, site.scope) or types.written(operand, site.scope)
    member = types.member(owner, wanted.short_name, libraries)
    if member and types.kind_of(member.owner) == "interface":
        declared = types.interface_method(member.owner, wanted.short_name)
        fits = not declared or signature(declared) == signature(types.of_function(wanted))
        return None if fits else False
    is_known = owner is not None and (owner.is_in_sight or owner.origin or owner.kind)
    return bool(member and wanted in member.methods) if is_known else None


def elements_of(body: Site) -> Iterator[Use]:
    for element in children(body.node):
        value = children(element)[-1] if element.type == "keyed_element" else element
        yield Use(Site(syntax.unwrapped(value), body.scope))
