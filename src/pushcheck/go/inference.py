"""The types of variables and expressions, each worked out when it is first asked for."""

from pushcheck.go import names, types
from pushcheck.go.program import Package
from pushcheck.go.scope import Entity, Foreign, Function, Scope, Type, Variable
from pushcheck.go.syntax import Node, children, field, sides, unwrapped

COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})
AS_ARGUMENT = "as its argument"  # the type of a result, in the model of a generic function

_BOOL, _INT, _STRING = map(types.predeclared, ("bool", "int", "string"))
_OF_LITERAL = {
    **dict.fromkeys(["interpreted_string_literal", "raw_string_literal"], _STRING),
    "int_literal": _INT,
    "rune_literal": types.predeclared("rune"),
    "float_literal": types.predeclared("float64"),
}
_UNTYPED = frozenset({"int_literal", "rune_literal"})


def of_variable(variable: Variable) -> Type | None:
    if not variable.type:
        variable.type.append(None)  # which ends a cycle of declarations
        variable.type[0] = _declared_type(variable)
    return variable.type[0]


def of_first_value(variable: Variable) -> Type | None:
    """It differs from the variable's own where that is an interface."""
    node = variable.value_node if variable.kind == "variable" else None
    return type_of(node, variable.scope, variable.index) if node else None


def literal_of(variable: Variable) -> Function | None:
    """The one that its declaration gives it."""
    node = variable.value_node
    return variable.scope.at(node).function if node and node.type == "func_literal" else None


def _declared_type(variable: Variable) -> Type | None:
    if variable.type_node or not variable.value_node:
        return types.written(variable.type_node, variable.scope)
    if variable.kind != "range":
        index = 0 if variable.kind == "constant" else variable.index
        return type_of(variable.value_node, variable.scope, index)
    container = type_of(variable.value_node, variable.scope)
    match types.kind_of(container), variable.index:
        case "string", 1:
            return types.predeclared("rune")
        case ("chan", _) | (_, 1):
            return types.element(container)
        case "map", _:
            return types.key_of(container)
        case "int", _:
            return container
        case "slice" | "array" | "string", _:
            return _INT
    return None


def type_of(node: Node, scope: Scope, index: int = 0) -> Type | None:
    """The type of an expression, or of one of its results."""
    key = node.start_byte, node.end_byte, index
    if key not in scope.types:
        scope.types[key] = None  # which ends a cycle of declarations
        scope.types[key] = _infer(unwrapped(node), scope, index)
    return scope.types[key]


def _infer(node: Node, scope: Scope, index: int) -> Type | None:
    kind = node.type
    if kind in ("call_expression", "type_conversion_expression"):
        return _result(node, scope, index)
    if index:
        return _BOOL  # of `value, ok :=`
    if kind in names.NAMES or kind in names.SELECTORS:
        return _of_name(node, scope)
    match kind:
        case "composite_literal" | "type_assertion_expression":
            return types.written(node.child_by_field_name("type"), scope)
        case "unary_expression":
            return _of_unary(field(node, "operator").type, type_of(field(node, "operand"), scope))
        case "binary_expression":
            operator = field(node, "operator").type
            if operator in COMPARISONS or operator in ("&&", "||"):
                return _BOOL
            if operator in ("<<", ">>"):
                return type_of(field(node, "left"), scope)
            return common_type(field(node, "left"), field(node, "right"), scope)
        case "index_expression":
            whole = type_of(field(node, "operand"), scope)
            return whole if types.kind_of(whole) == "func" else types.element(whole)
        case "slice_expression":
            whole = type_of(field(node, "operand"), scope)
            is_array = types.kind_of(whole) in ("array", "pointer")
            return Type("", kind="slice") if is_array else whole
        case "variadic_argument":
            return type_of(children(node)[0], scope)
        case "func_literal":
            return Type("", node, scope)
    return _OF_LITERAL.get(kind)


def common_type(left: Node, right: Node, scope: Scope) -> Type | None:
    """A constant takes the type of the other operand."""
    if left.type in _UNTYPED:
        return type_of(right, scope)
    first = type_of(left, scope)
    if right.type in _UNTYPED or (first and first != _INT):
        return first
    return type_of(right, scope) or first


def _of_unary(operator: str, operand: Type | None) -> Type | None:
    match operator:
        case "<-":
            return types.element(operand)
        case "&":
            return types.pointer_to(operand)
        case "*":
            return types.pointee(operand)
    return operand


def _of_name(node: Node, scope: Scope) -> Type | None:
    libraries = scope.file.program.libraries
    for found in names.entities(node, scope):
        if isinstance(found, Function):
            return types.of_function(found)
        if isinstance(found, Foreign):
            return types.foreign(libraries.results.get(found.qualified, ""), libraries)
        return of_variable(found) if isinstance(found, Variable) else None
    if node.type not in names.SELECTORS:
        return _BOOL if node.type in ("true", "false") else None
    selected, name = member_of(node, scope), scope.file.text(sides(node)[1])
    if selected is None or selected.field:
        return selected.field.type if selected and selected.field else None
    if selected.methods:
        return types.of_function(selected.methods[0])
    return types.interface_method(selected.owner, name)


def member_of(selector: Node, scope: Scope) -> types.Member | None:
    operand, name = sides(selector)
    file = scope.file
    return types.member(type_of(operand, scope), file.text(name), file.program.libraries)


def method_expressed(selector: Node, scope: Scope) -> Function | None:
    """For `T.m` and `(*T).m`, which take the receiver as their first argument."""
    operand, name = sides(selector)
    while operand.type in ("parenthesized_expression", "unary_expression"):
        operand = children(operand)[0]
    match names.entities(operand, scope):
        case (Type() as owner,):
            found = types.methods_of(owner, scope.file.text(name))
            return found[0] if len(found) == 1 and not found[0].is_variadic else None
    return None


def callee_of(call: Node, scope: Scope) -> Node:
    """What a call calls, without type arguments. The grammar takes `f[T](x)` for a conversion."""
    callee = call.child_by_field_name("function")
    if callee and callee.type in ("selector_expression", "identifier"):
        return callee
    callee = unwrapped(children(call)[0])
    if callee.type in ("generic_type", "index_expression", "type_instantiation_expression"):
        bare = children(callee)[0]
        found = names.entities(bare, scope)
        if not isinstance(found[0], Variable) if found else callee.type != "index_expression":
            return bare
        if is_method(bare, scope):
            return bare
    return callee


def type_argument_of(call: Node, scope: Scope) -> Type | None:
    """The first one, in any of the ways that the grammar reads it."""
    callee = children(call)[0]
    listed = next(
        filter(None, (n.child_by_field_name("type_arguments") for n in (call, callee))), None
    )
    first = children(children(listed)[0])[0] if listed else callee.child_by_field_name("index")
    return types.written(first, scope)


def is_method(node: Node, scope: Scope) -> bool:
    """Then brackets after it hold type arguments."""
    member = member_of(node, scope) if node.type in names.SELECTORS else None
    return bool(member and member.methods)


def arguments_of(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    return children(listed) if listed else [field(call, "operand")]


def may_be_type(callee: Node, found: tuple[Entity, ...], scope: Scope) -> bool:
    """`found` is what it names. Most calls are plainly of a function or a method."""
    if not found:
        return callee.type != "selector_expression"
    first = found[0]
    if isinstance(first, Foreign):
        return first.qualified in scope.file.program.libraries.kinds
    return isinstance(first, Type)


def converted_to(callee: Node, scope: Scope, found: tuple[Entity, ...] = ()) -> Type | None:
    """The type, if this call converts. A type out of sight looks like a function."""
    if callee.type in ("call_expression", "func_literal"):
        return None
    of = types.meant_by(found[0], scope) if found else types.written(callee, scope)
    is_type = of and (of.node or of.kind or (of.name and of.is_pointer) or not of.origin)
    return of if is_type and of != Type("", kind="pointer") else None


def _result(call: Node, scope: Scope, index: int) -> Type | None:
    callee, libraries = callee_of(call, scope), scope.file.program.libraries
    found, modelled, home = names.entities(callee, scope), "", None
    if may_be_type(callee, found, scope) and (converted := converted_to(callee, scope, found)):
        return converted
    if found and isinstance(found[0], Foreign):
        imported = names.package_named(children(callee)[0], scope) if children(callee) else None
        modelled, home = found[0].qualified, imported.package if imported else scope.file.package
    elif not found and callee.type in names.NAMES:
        return _of_built_in(scope.file.text(callee), arguments_of(call), scope)
    elif not found and callee.type in names.SELECTORS:
        member = member_of(callee, scope)
        if member and not (member.methods or member.field):
            modelled = f"{member.owner.qualified}.{scope.file.text(sides(callee)[1])}"
            home = member.owner.scope.file.package if member.owner.scope else None
    if libraries.results.get(modelled) == AS_ARGUMENT:
        return type_of(given[0], scope) if (given := arguments_of(call)) else None
    if modelled in libraries.results:
        return (
            None if index else _in_fork(types.foreign(libraries.results[modelled], libraries), home)
        )
    results = [] if found and modelled else types.signature(type_of(callee, scope), "result") or []
    of = of_variable(results[index]) if index < len(results) else None
    if of and found and isinstance(found[0], Function) and _is_first_type_parameter(of, found[0]):
        return type_argument_of(call, scope) or of
    return of


def _is_first_type_parameter(of: Type, function: Function) -> bool:
    if of != Type(of.name):
        return False
    declared = children(function.node.child_by_field_name("type_parameters"))
    return bool(declared) and function.file.text(children(declared[0])[0]) == of.name


def _in_fork(modelled: Type | None, home: Package | None) -> Type | None:
    """A fork that is in sight may have added methods to a type that a model names."""
    if not (modelled and home and modelled.origin == home.program.libraries.forked):
        return modelled
    found = (
        home.program.once(names.in_package, home, modelled.name, False)
        if home.program.once(names.is_fork, home)
        else ()
    )
    declared = found[0] if found else None
    if not isinstance(declared, Type) or declared.is_alias:
        return modelled
    return declared._replace(origin=modelled.origin, is_pointer=modelled.is_pointer)


def _of_built_in(name: str, arguments: list[Node], scope: Scope) -> Type | None:
    if name in ("len", "cap", "copy") or not arguments:
        return _INT if arguments else None
    if name == "make":
        return types.written(arguments[0], scope)
    if name in ("new", "nEw"):
        return types.pointer_to(types.written(arguments[0], scope) or type_of(arguments[0], scope))
    return type_of(arguments[0], scope) if name in ("append", "min", "max") else None
