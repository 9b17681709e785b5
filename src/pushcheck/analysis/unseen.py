"""What can be told of a call that is not followed, from its name and from Go's habits."""

import re

from pushcheck.analysis.context import Context
from pushcheck.analysis.effects import Returns
from pushcheck.analysis.stack import LuaCall
from pushcheck.analysis.state import State
from pushcheck.analysis.values import Closure, Symbol, Value, blurred, not_nil, number, outcome_of
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function, Site
from pushcheck.go.syntax import whole_word

_SIZES = ("Len", "Length", "MaxN", "NumField", "NumIn", "NumOut", "Size")  # they keep their answer
_TESTS_OF_TEXT = ("strings.Has", "strings.Contains", "strings.EqualFold")  # as do these
_RESIZERS = ("Append", "Insert", "Remove", "Delete", "Add", "Push", "Pop", "Reset", "Clear")
_TAKERS_OF_VALUES = ("Push", "SetField", "SetGlobal", "SetTable", "RawSet", "Append")
_SEARCHES = ("strings.Index", "strings.LastIndex", "bytes.Index", "slices.Index")
_NEVER_EMPTY = ("strconv.Itoa", "strconv.Format", "strconv.Quote")
_ORDERS = ("Compare", "Cmp", "Sign")
_ASSERTS_NOT_ZERO = ("True", "NotNil", "Error", "EqualError", "ErrorAs", "ErrorContains")
_ASSERTS_ZERO = ("False", "Nil", "NoError")


def never_returns(call: Call, state: State, arguments: list[Value]) -> bool:
    """Code that gets a Lua call's error before anything has tested it may well exit on it."""
    if _is_assertion(call):
        return not _may_pass(call, state, arguments)
    failed = _failure_among(arguments, state)
    if not (failed and failed.error) or call.site.scope is not failed.act.via.site.scope:
        return False
    start, end = failed.act.via.site.node.end_byte, call.site.node.start_byte
    test = rb"\bif\b[^{]*" + whole_word(failed.error.name)
    return not re.search(test, call.site.scope.file.code[start:end])


def outcomes(
    context: Context, call: Call, name: str, state: State, operands: list[Value], learns: bool
) -> Returns | None:
    """None if nothing is known. `operands` starts with the receiver, and `name` is qualified."""
    receiver, *arguments = operands
    first = arguments[0] if arguments else None
    if call.operand and isinstance(receiver, Symbol):
        if call.name.endswith(_SIZES) and not arguments:
            size = state.load(receiver, f"{call.name}()")
            if isinstance(size, Symbol):
                size.lowest = 0
            return [(state, [size])]
        if _gives_error(call):
            return [(state, [not_nil()])]
        if call.name.startswith(_RESIZERS):
            sizes = (cell for cell in receiver.cells if str(cell.key).endswith("()"))
            state.heap.update((size, blurred()) for size in sizes)
    if _is_assertion(call):
        return [(state, [1])]
    if not learns:
        return None
    if name.startswith(_TESTS_OF_TEXT):
        return [(state, [outcome_of(name, *arguments)])]
    if name == "fmt.Sprintf" and isinstance(first, bytes) and re.sub(rb"%\W*\w", b"", first):
        return [(state, [not_nil()])]
    if call.name.endswith("Submatch"):  # the author knows how many groups there are
        groups = blurred()
        groups.lowest = 1
        return [(state.copy(), [0]), (state, [groups])]
    if name.startswith(_NEVER_EMPTY):
        return [(state, [not_nil()])]
    if name.startswith(_SEARCHES):
        return [(state, [Symbol(lowest=-1)])]
    if call.name in _ORDERS:
        order = Symbol()
        state.facts.assume(order, ((-1, 1),))
        return [(state, [order])]
    if first is not None and _classifies_error(call):
        return _classified(call, state, first, arguments[1:])
    return None


def first_error(errors: list[Value], state: State) -> Returns:
    """For a call whose result is nil exactly when all of these are."""
    ways: Returns = []
    for error in errors[:-1]:
        failed = state.copy()
        if failed.facts.assume_that(number(error), "!=", 0):
            ways.append((failed, [error]))
        if not state.facts.assume_that(number(error), "==", 0):
            return ways
    return [*ways, (state, errors[-1:] or [0])]


def _classified(call: Call, state: State, error: Value, kind: list[Value]) -> Returns:
    """Nil is of no kind. Any other error may be of this one, and is seldom of two."""
    if not isinstance(error, Symbol):
        return [(state, [0])]
    of_nil = state.copy()
    ways: Returns = [(of_nil, [0])] if of_nil.facts.assume_that(error, "==", 0) else []
    kinds = error.cell(".kinds")
    answer = kinds.cell((call.name, *kind))
    is_second = any(s.whole is kinds and s is not answer for form in state.facts for s, _ in form)
    if is_second or (call.name == "As" and _failure_among([error], state)):
        state.blurred |= {answer}
    return [*ways, (state, [answer])] if state.facts.assume_that(error, "!=", 0) else ways


def result(
    context: Context, call: Call, state: State, operands: list[Value], learns: bool
) -> Symbol:
    value = Symbol()
    value.made_by = call
    # What is made of an error may well be nil exactly when that is.
    is_given_error = learns and any(_is_error(call, at) for at in range(len(call.arguments)))
    value.is_blurred = is_given_error or _failure_among(operands[1:], state) is not None
    if learns:
        function = context.symbol(("call", call.name), "")
        function.is_echo = True
        value.echo = function.cell(tuple(operands))
    return value


def makes_lua_value(call: Call) -> bool:
    """Whether its result is all that it is called for: that is pushed or stored at once."""
    outermost = call.site.node
    while (listed := outermost.parent) and listed.type == "argument_list" and listed.parent:
        outermost = listed.parent
    callee = Site(outermost.named_children[0], call.site.scope).text
    return call.is_argument and callee.rpartition(".")[2].startswith(_TAKERS_OF_VALUES)


def forget_fields(context: Context, methods: list[Closure], state: State) -> None:
    """Those that methods which are in sight, but not worth following, may assign to."""
    for function, receiver in methods:
        if isinstance(receiver, Symbol) and receiver.cells:
            assigned = context.once(_assigned_fields, function)
            state.heap.update((c, blurred(c.name)) for c in receiver.cells if c.key in assigned)


def _assigned_fields(_: Context, method: Function) -> set[str]:
    receiver = re.escape(method.receiver.name) if method.receiver else ""
    assignment = rf"\b{receiver}\.(\w+) ?(?:[-+]?=(?!=)|\+\+|--)"
    return set(re.findall(assignment, method.source.decode(errors="replace")))


def _is_assertion(call: Call) -> bool:
    """A path on which a test has already failed is of no interest."""
    return call.import_path.endswith(("/require", "/assert")) and len(call.arguments) > 1


def _may_pass(assertion: Call, state: State, arguments: list[Value]) -> bool:
    name = assertion.name.removesuffix("f")
    if name in _ASSERTS_ZERO + _ASSERTS_NOT_ZERO:
        return state.facts.assume_that(
            number(arguments[1]), "==" if name in _ASSERTS_ZERO else "!=", 0
        )
    is_after_call = any(stack.last_call for stack in state.stacks.values())
    may_test_error = _failure_among(arguments, state) or 0 in arguments or 1 in arguments
    if is_after_call and (may_test_error or "GetTop" in assertion.site.text):
        state.doubt()  # it may rule out this outcome of the call
    return not name.startswith("Fail")


def _gives_error(call: Call) -> bool:
    """The text of an error, or the error of a context that is done."""
    clause = call.site.scope.node
    is_done = clause is not None and clause.type == "communication_case"
    return not call.arguments and (call.name == "Error" or (call.name == "Err" and is_done))


def _classifies_error(call: Call) -> bool:
    """Such as `errors.Is` and `os.IsNotExist`, which are false of nil."""
    is_named_so = call.name.startswith("Is") or call.name == "As"
    package = call.import_path
    is_for_errors = package.endswith("errors") or (package == "os" and "Path" not in call.name)
    return is_named_so and (is_for_errors or (bool(package) and _is_error(call, 0)))


def _is_error(call: Call, position: int) -> bool:
    return call.argument(position).text.lower().endswith(("err", "error"))


def _failure_among(arguments: list[Value], state: State) -> LuaCall | None:
    calls = (stack.last_call for stack in state.stacks.values())
    return next((call for call in calls if call and call.error and call.error in arguments), None)
