"""The index of uses: what a function uses, and where in the repository a name is used.

Bytes choose the files and declarations to parse. What a word means there is read from the tree.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.go import inference, names, statements, syntax, types
from pushcheck.go.expressions import lowered
from pushcheck.go.focus import EVERYTHING
from pushcheck.go.ir import Body, Call, Expression
from pushcheck.go.program import File, Package
from pushcheck.go.scope import Function, Site, Type, Variable, scope_at
from pushcheck.go.syntax import Node, children, field

_TRANSPARENT = frozenset(
    {"parenthesized_expression", "generic_type", "type_instantiation_expression", "literal_element"}
)
_CALLS = ("call_expression", "type_conversion_expression")


def body_of(function: Function) -> Body:
    return function.file.program.once(statements.lower, function, EVERYTHING)


def bodies_in(function: Function) -> Iterator[Body]:
    """Its own, and those of the literals in it."""
    body = body_of(function)
    yield body
    for literal in body.literals:
        yield from bodies_in(literal)


class FieldOf(NamedTuple):
    """One field of every value of a struct type."""

    owner: Type  # never a pointer
    name: str


Place = Variable | FieldOf


class Called(NamedTuple):
    call: Call
    is_started: bool  # as a goroutine


class Passed(NamedTuple):
    call: Call
    position: int


class Received(NamedTuple):
    """A method is called on it."""

    call: Call


class Stored(NamedTuple):
    place: Place | None  # None for an element, or a field of a type out of sight
    target: Site | None = None  # unless it is declared
    key: Expression = None  # of that element


class Listed(NamedTuple):
    """It is an element of a composite literal."""

    literal: Site
    key: Expression  # a constant, if it is in a map
    place: Place | None  # if it is in a struct
    siblings: tuple[tuple[str, Site], ...]  # the others of that struct, with their keys


class Returned(NamedTuple):
    function: Function
    position: int


class Derived(NamedTuple):
    """It is converted, asserted, added to or has its address taken, which gives another value."""

    result: Site
    is_address: bool = False


class Assigned(NamedTuple):
    """It is on the left."""

    value: Site | None  # None for one of several results, or a step such as `+=`


class Ignored(NamedTuple):
    """It is the result of a call that stands as a statement."""

    statement: Site


Role = Called | Passed | Received | Stored | Listed | Returned | Derived | Assigned | Ignored | None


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
        return self.site.scope.file.program.once(_role, self.site)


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
        sites = _words(file, place.name, place.start, function.end, function.node)
    else:
        sites = _words_in_reach(file, place.name)
    yield from (Use(site) for site in sites if place in names.entities(*site))


def place_of(site: Site) -> Place | None:
    """The variable or field that an expression names."""
    node, scope = syntax.unwrapped(site.node), site.scope
    for found in names.entities(node, scope):
        return found if isinstance(found, Variable) else None
    member = inference.member_of(node, scope) if node.type in names.SELECTORS else None
    if member is None or not member.field:
        return None
    return _field_of(member.owner, scope.file.text(children(node)[1]))


def collection_of(element: Site) -> Place | None:
    """The place that has the map or slice in `m[k]`."""
    whole = element.node.child_by_field_name("operand")
    return place_of(Site(whole, element.scope) if whole else element)


def is_reassigned(variable: Variable) -> bool:
    """Whether anything in sight but its declaration may give it a value."""
    roles = (use.role for use in of_place(variable))
    return any(isinstance(r, Assigned) or (isinstance(r, Derived) and r.is_address) for r in roles)


def literals_of(struct: Type) -> Iterator[Site]:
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


def implementations(call: Call) -> tuple[Function, ...]:
    """Every method of the repository that a call through an interface may reach."""
    wanted = types.interface_method(call.member.owner, call.name) if call.member else None
    program = call.site.scope.file.program
    return tuple(
        method
        for file in (program.once(program.files_with, call.name.encode()) if wanted else ())
        if call.site.is_in_test or not file.is_test
        for method in names.methods_named(file, call.name)
        if method.body and signature(types.of_function(method)) == signature(wanted)
    )


def methods_in(owner: Type) -> Iterator[Function]:
    assert owner.scope
    for file in owner.scope.file.package.files:
        declared = names.declarations(file) if owner.name.encode() in file.source else {}
        for name, each in declared.items():
            if isinstance(each, Function) and name.startswith(f"{owner.name}."):
                yield each


def signature(function: Type | None) -> list[list[str]]:
    """Enough of the type of each parameter and result to tell most functions apart."""
    lists = (types.signature(function, part) or [] for part in ("parameters", "result"))
    found = [list(map(inference.of_variable, variables)) for variables in lists]
    return [[_likeness(of) for of in each] for each in found]


def _likeness(of: Type | None) -> str:
    return "interface" if of and of.name == "any" else (of and of.name) or types.kind_of(of)


def _field_of(owner: Type | None, name: str) -> FieldOf | None:
    is_named = owner is not None and owner.scope is not None and name in types.fields(owner)
    return FieldOf(owner._replace(is_pointer=False), name) if owner and is_named else None


def _words_in_reach(home: File, name: str) -> Iterator[Site]:
    word, package = name.encode(), home.package
    files = [home, *(file for file in package.files if file is not home and word in file.source)]
    for file in files:
        yield from _words(file, name)
    if name[:1].isupper():
        for file in home.program.once(home.program.files_with, word):
            if file.package is not package and _may_see(file.package, package):
                yield from _words(file, name)


def _may_see(user: Package, package: Package) -> bool:
    return package in user.dependencies


def _words(
    file: File, name: str, start: int = 0, end: int | None = None, tree: Node | None = None
) -> Iterator[Site]:
    """Where a name is used: on its own, or with what stands before its dot."""
    word = name.encode()
    for at in syntax.offsets(word, file.source, start, end):
        after = at + len(word)
        node = (tree or file.tree_at(at)).descendant_for_byte_range(at, after)
        parent = node.parent if node else None
        if not (node and parent) or node.byte_range != (at, after):
            continue
        if parent.type in names.SELECTORS and children(parent)[1] == node:
            yield Site(parent, scope_at(file, parent))
        elif node.type in names.NAMES and node not in syntax.names(parent) and not _is_key(node):
            yield Site(node, scope_at(file, node))


def _is_key(name: Node) -> bool:
    element = name.parent
    pair = element.parent if element else None
    return pair is not None and pair.type == "keyed_element" and children(pair)[0] == element


def _means(site: Site, wanted: Function) -> bool | None:
    """None where the types do not tell."""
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
    return None if owner is None else bool(member and wanted in member.methods)


def _role(site: Site) -> Role:
    node, scope = site
    while (parent := node.parent) and (parent.type in _TRANSPARENT or _is_generic(parent, site)):
        node = parent
    holder = parent.parent if parent else None
    if parent is None or holder is None:
        return None
    match parent.type:
        case "call_expression" | "type_conversion_expression" | "argument_list":
            return _in_call(node, Site(holder if parent.type == "argument_list" else parent, scope))
        case "selector_expression" if holder.type in _CALLS:
            call = lowered(Site(holder, scope))
            return Received(call) if isinstance(call, Call) else None
        case "expression_list":
            return _in_list(node, parent, Site(holder, scope))
        case "keyed_element":
            return _in_literal(parent, Site(holder, scope))
        case "literal_value":
            return _in_literal(node, Site(parent, scope))
        case "inc_statement" | "dec_statement":
            return Assigned(None)
        case "expression_statement":
            return Ignored(Site(parent, scope))
        case "send_statement" if children(parent)[1] == node:
            return Stored(None, Site(children(parent)[0], scope))
        case "type_assertion_expression":
            return Derived(Site(parent, scope))
        case "unary_expression" | "binary_expression":
            operator = field(parent, "operator").type
            is_address = parent.type == "unary_expression" and operator == "&"
            return (
                Derived(Site(parent, scope), is_address) if is_address or operator == "+" else None
            )
    return None


def _is_generic(parent: Node, site: Site) -> bool:
    if parent.type != "index_expression" or children(parent)[0] != site.node:
        return False
    return any(isinstance(found, Function) for found in names.entities(*site))


def _in_call(node: Node, site: Site) -> Role:
    call = lowered(site)
    if not isinstance(call, Call):
        return (
            Derived(site)
            if inference.converted_to(inference.callee_of(*site), site.scope)
            else None
        )
    if node in call.argument_nodes:
        return Passed(call, call.argument_nodes.index(node))
    return Called(call, site.node.parent is not None and site.node.parent.type == "go_statement")


def _in_list(node: Node, listed: Node, statement: Site) -> Role:
    holder, scope = statement
    position = children(listed).index(node)
    if holder.type == "return_statement":
        return Returned(scope.function, position) if scope.function else None
    left = holder.child_by_field_name("left")
    if left == listed:
        values = children(holder.child_by_field_name("right"))
        operator = holder.child_by_field_name("operator")
        is_plain = len(values) == len(children(left)) and (not operator or operator.type == "=")
        return Assigned(Site(values[position], scope) if is_plain else None)
    targets = children(left) if left else syntax.names(holder)
    if position >= len(targets) or holder.type in ("expression_case", "const_spec"):
        return None
    target = Site(targets[position], scope)
    if holder.type != "assignment_statement":
        declared = scope.local(target.text, holder.end_byte)
        found = declared or names.declared_in(scope.file, target.text)
        return Stored(found if isinstance(found, Variable) else None)
    index = target.node.child_by_field_name("index")
    return Stored(place_of(target), target, lowered(Site(index, scope)) if index else None)


def _in_literal(element: Node, body: Site) -> Role:
    node, scope = body
    of, elements = _type_of_literal(body), children(node)
    outer = node.parent if node.parent and node.parent.type == "composite_literal" else node
    pairs = [children(each) if each.type == "keyed_element" else [each] for each in elements]
    pair = pairs[elements.index(element)]
    if types.kind_of(types.underlying(of)) in ("map", "slice", "array"):
        key = lowered(Site(pair[0], scope)) if len(pair) > 1 else None
        return Listed(Site(outer, scope), key, None, ())
    declared = [*types.fields(of), *[""] * len(pairs)]
    keys = [scope.file.text(p[0]) if len(p) > 1 else declared[at] for at, p in enumerate(pairs)]
    named = [(key, Site(each[-1], scope)) for key, each in zip(keys, pairs, strict=True)]
    own = named.pop(elements.index(element))[0]
    return Listed(Site(outer, scope), own.encode(), _field_of(of, own), tuple(named))


def _type_of_literal(body: Site) -> Type | None:
    holder = body.node.parent
    while holder and holder.type in ("literal_element", "keyed_element"):
        holder = holder.parent
    if holder is None or holder.type == "composite_literal":
        return types.written(holder.child_by_field_name("type"), body.scope) if holder else None
    return types.element(_type_of_literal(Site(holder, body.scope)))


def elements_of(body: Site) -> Iterator[Use]:
    for element in children(body.node):
        value = children(element)[-1] if element.type == "keyed_element" else element
        yield Use(Site(syntax.unwrapped(value), body.scope))


def size_of_value(variable: Variable) -> int:
    """In bytes, of what its declaration gives it."""
    node = variable.value_node
    return node.end_byte - node.start_byte if node and not variable.index else 0


def is_written_out(variable: Variable, *, with_calls: bool) -> bool:
    """Whether its declaration gives it a literal or a name, whose value shows without running."""
    kind = syntax.unwrapped(variable.value_node).type if variable.value_node else ""
    is_call = with_calls and kind == "call_expression"
    return is_call or kind.endswith("_literal") or kind in names.NAMES or kind in names.SELECTORS


def mentioned_around(literal: Function) -> Iterator[Variable]:
    """The variables of the functions around a literal that it mentions."""
    return (variable for variable, _ in _mentions_within(literal))


def assigned_around(literal: Function) -> Iterator[Variable]:
    for variable, use in _mentions_within(literal):
        role = use.role
        if isinstance(role, Assigned) or (isinstance(role, Derived) and role.is_address):
            yield variable


def _mentions_within(literal: Function) -> Iterator[tuple[Variable, Use]]:
    scope, hidden = literal.scope.outer, {each.name for each in literal.parameters}
    while scope and scope.function:
        for variable in scope.names.values():
            if variable.name in hidden or not isinstance(variable, Variable):
                continue
            if variable.start <= literal.start:
                sites = _words(
                    literal.file, variable.name, literal.start, literal.end, literal.node
                )
                yield from ((variable, Use(s)) for s in sites if variable in names.entities(*s))
        scope = scope.outer
