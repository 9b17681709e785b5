"""What a variable holds before the code under analysis sets it."""

import re

from pushcheck.analysis import lexical
from pushcheck.analysis.context import Context
from pushcheck.analysis.values import Symbol, Value
from pushcheck.go import types
from pushcheck.go.expressions import initial_value
from pushcheck.go.ir import Expression, Nil, Part
from pushcheck.go.scope import Site, Variable
from pushcheck.go.syntax import children, field


def zero_value(variable: Variable) -> Value:
    """A struct, or a type that may be one, is nothing like nil."""
    node, of = variable.type_node, types.type_of_variable(variable)
    if node and node.type in ("pointer_type", "slice_type", "map_type", "function_type"):
        return 0
    if of and of.name == "LValue":
        return Nil.NIL
    kind = types.kind_of(of)
    if kind == "string":
        return b""
    if kind in types.BUILT_IN_TYPES or kind in ("interface_type", "slice_type", "function_type"):
        return 0
    made = Symbol(variable.name)
    made.built_as = Site(node, variable.scope) if node and kind in ("struct_type", "P") else None
    return made


def fixed_value(_: Context, variable: Variable) -> Expression:
    """The value of an outer variable that only its declaration sets, if that value is simple."""
    node = variable.value_node
    if variable.kind != "variable" or not node or node.end_byte - node.start_byte > 100_000:
        return None
    head = variable.scope.file.code[node.start_byte : node.end_byte][:200]
    text = "".join(head.decode(errors="replace").split())
    is_error = text.startswith(("errors.New(", "fmt.Errorf("))
    is_simple = node.type in ("func_literal", "int_literal", "identifier", "selector_expression")
    is_table = re.match(r"[\w.]*\bP\{|map\[string\][\w.]*LGFunction\{", text)
    is_list = node.type == "composite_literal" and text.startswith(("[]", "[...]"))
    if not (is_error or is_simple or is_table or is_list) or lexical.is_reassigned(variable):
        return None
    if is_list:
        return len(children(field(node, "body")))
    value = initial_value(variable)
    return None if isinstance(value, Part) else value
