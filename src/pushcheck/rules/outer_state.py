"""Moves a callback's uses of the stack from an outer state to its own, and nothing else."""

from collections.abc import Iterator, Sequence
from enum import Flag, auto

from pushcheck.analysis.models.catalog import CALLS_LUA, with_effect
from pushcheck.analysis.states import is_state_variable
from pushcheck.analysis.targets import of_state_method
from pushcheck.files.declarations import offsets
from pushcheck.go import inference, names, syntax
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.go.syntax import Node, children
from pushcheck.model import Edit, Remedy, Span

_FRESH_NAMES = ("L", "co", "thread")


class _Use(Flag):
    """What one mention of a state does with it. Making a table, say, is none of these."""

    NONE = 0
    FRAME = auto()  # looks at the arguments, or raises an error
    VALUES = auto()  # puts values on the stack, or takes or reads them
    CALLS = auto()  # runs Lua, which may be meant to run on the outer state
    KEEPS = auto()  # stores it, or hands it to code that may do anything


_STACK = _Use.FRAME | _Use.VALUES | _Use.CALLS
_BY_METHOD = {
    **dict.fromkeys(
        with_effect("get", "optional", "convert", "push", "insert", "pop", "remove"), _Use.VALUES
    ),
    **dict.fromkeys(with_effect("replace", "set_top", "suspend", "move"), _Use.VALUES),
    **dict.fromkeys(
        with_effect("check", "check_option", "check_type", "get_top", "exit"), _Use.FRAME
    ),
    **dict.fromkeys(with_effect(*CALLS_LUA), _Use.CALLS),
}


def remedy(callback: Function, outer: Site, faulty: Sequence[Site]) -> Remedy | None:
    """`faulty` are the calls that are known to need the callback's own state."""
    state = next(iter(names.entities(*outer)), None)
    own = callback.parameters[0] if len(callback.parameters) == 1 else None
    if not (
        isinstance(state, Variable) and own and is_state_variable(own) and is_state_variable(state)
    ):
        return None
    if outer.node.type != "identifier":
        return None
    uses = {site: _use(site, callback, set()) for site in _mentions(state, callback)}
    known = {site for site in uses if any(_is_operand(site, call) for call in faulty)}
    moved = [site for site, use in uses.items() if use & _STACK or site in known]
    is_shadowed = len(moved) == len(uses)
    edits = _edits(callback, own, state, moved, is_shadowed=is_shadowed)
    if not (edits and _stays_used(state, callback, moved)):
        return None
    # Whatever has the outer state may count on what is pushed there.
    in_doubt = _STACK & ~_Use.FRAME if any(u & _Use.KEEPS for u in uses.values()) else _Use.CALLS
    is_safe = all(any(_is_operand(site, call) for site in known) for call in faulty) and not any(
        uses[site] & _Use.KEEPS or (uses[site] & in_doubt and site not in known) for site in moved
    )
    return Remedy("Use the callback's own state", tuple(edits), is_safe)


def _edits(
    callback: Function, own: Variable, state: Variable, moved: list[Site], *, is_shadowed: bool
) -> list[Edit]:
    if own.name not in ("", "_"):
        is_visible = all(site.scope.local(own.name, site.node.start_byte) is own for site in moved)
        return [Edit(site.span, own.name) for site in moved] if is_visible else []
    assert own.type_node and callback.body
    declaration = children(syntax.field(callback.node, "parameters"))[0]
    span = Span(callback.file.path, declaration.start_byte, own.type_node.start_byte)
    if is_shadowed and state.name not in callback.scope.at(callback.body).names:
        return [Edit(span, f"{state.name} ")]  # which rules the mistake out for good
    name = next((name for name in _FRESH_NAMES if not _is_mentioned(name, callback)), None)
    return [Edit(span, f"{name} "), *(Edit(site.span, name) for site in moved)] if name else []


def _stays_used(state: Variable, callback: Function, moved: list[Site]) -> bool:
    """Go rejects an unused local. A use in another callback may be the next to go."""
    owner = state.scope.function
    return (
        owner is None
        or state.kind == "parameter"
        or any(
            site.scope.function in (owner, callback) and site not in moved and _is_read(site.node)
            for site in _mentions(state, owner)
        )
    )


def _is_read(mention: Node) -> bool:
    parent = mention.parent
    if parent and parent.type == "expression_list" and parent.parent:
        return parent.parent.child_by_field_name("left") != parent
    return True


def _use(mention: Site, function: Function, seen: set[Variable]) -> _Use:
    """`seen` are the parameters that the state has been followed into."""
    call, inner = _call_around(mention.node), mention.scope.function
    while inner and inner is not function and _is_visitor(inner):
        inner = inner.outer
    if not call or inner is not function or (call.parent and call.parent.type == "go_statement"):
        return _Use.KEEPS
    callee = syntax.field(call, "function")
    if mention.node.parent == callee:
        method = mention.scope.file.text(syntax.field(callee, "field"))
        return _BY_METHOD.get(method, _Use.NONE) if of_state_method(method) else _Use.KEEPS
    position = inference.arguments_of(call).index(mention.node)
    use, helpers = _Use.NONE, _helpers(Site(callee, mention.scope))
    for helper in helpers:
        if not helper.body or position >= len(helper.parameters) - helper.is_variadic:
            return _Use.KEEPS
        if (parameter := helper.parameters[position]) not in seen:
            seen.add(parameter)
            for site in _mentions(parameter, helper):
                use |= _use(site, helper, seen)
    return use if helpers else _Use.KEEPS


def _helpers(callee: Site) -> Sequence[Function]:
    """What is called, in each set of build tags, if that is in sight."""
    node, scope = callee
    found = names.entities(node, scope)
    if node.type == "selector_expression" and not found:
        member = inference.member_of(node, scope)
        return member.methods if member else ()
    return [entity for entity in found if isinstance(entity, Function)]


def _call_around(mention: Node) -> Node | None:
    """The call that it is the receiver or an argument of."""
    parent = mention.parent
    call = parent and parent.parent
    is_part = parent and parent.type in ("selector_expression", "argument_list")
    return call if is_part and call and call.type == "call_expression" else None


def _is_operand(mention: Site, call: Site) -> bool:
    return _call_around(mention.node) == call.node


def _is_visitor(literal: Function) -> bool:
    """One that `ForEach` runs at once."""
    call = _call_around(literal.node)
    method = call and syntax.field(call, "function").child_by_field_name("field")
    return method is not None and literal.file.text(method) == "ForEach"


def _mentions(variable: Variable, function: Function) -> Iterator[Site]:
    file, word = function.file, variable.name.encode()
    if not (body := function.body):
        return
    for at in offsets(word, file.source, *body.byte_range):
        node = body.descendant_for_byte_range(at, at + len(word))
        if node and node.type == "identifier":
            site = Site(node, function.scope.around(node))
            if variable in names.entities(*site):
                yield site


def _is_mentioned(name: str, function: Function) -> bool:
    found = offsets(name.encode(), function.file.source, function.start, function.end)
    nodes = (function.node.descendant_for_byte_range(at, at + len(name)) for at in found)
    return any(node and node.type == "identifier" for node in nodes)
