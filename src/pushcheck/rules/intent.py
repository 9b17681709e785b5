"""Whether the code shows which count its author meant.

A surplus push has two remedies, to count it or to remove it, and the wrong one breaks working
scripts. So --fix needs evidence beyond the mismatch itself.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from pushcheck.analysis.domain.stack import Slots
from pushcheck.go import syntax
from pushcheck.go.scope import Function, Site
from pushcheck.go.syntax import children, unwrapped
from pushcheck.rules.numbers import size

_KINDS = {
    **{name: name for name in ("LNil", "LString", "LNumber", "LBool")},
    "LTrue": "LBool",
    "LFalse": "LBool",
}


def means_every_push(
    function: Function, exit_: Site, slots: Sequence[Slots], count: int, declared: Collection[int]
) -> bool:
    """`slots` are what every path to `exit_` has pushed, and `count` is what it returns."""
    is_plain = all(each.origin == "push" and not each.reader for each in slots)  # or scratch space
    if not is_plain or _may_change_its_count(function):
        return False
    if declared:
        return size(slots) in declared and count not in declared
    if count >= len(slots) or not all(_is_direct(each, exit_) for each in slots):
        return False
    values = [each.act.call.argument(0) for each in slots]
    kinds = [_kind(value) for value in values]
    if len(values) == 1 or kinds == ["LNil", "LString"]:
        return True
    return not _repeats(values) and kinds in _shapes_returned(function)


def _may_change_its_count(function: Function) -> bool:
    """A deferred function can set a named result."""
    return bool(function.results[0].name) and any(
        site.node.type == "defer_statement" for site in _statements_of(function)
    )


def _is_direct(slots: Slots, exit_: Site) -> bool:
    """A `Push` statement that every path to the exit passes. A helper may push by the way."""
    call = slots.act.call
    is_push = call.name == "Push" and not slots.act.helper and slots.size == 1
    statement = call.site.node.parent
    return (
        is_push
        and not slots.is_looped
        and statement is not None
        and statement.type == "expression_statement"
        and call.site.scope.function is exit_.scope.function
        and call.site.scope.encloses(exit_.scope)
    )


def _kind(value: Site) -> str:
    """Its Lua type, where the way that it is written shows that."""
    node = unwrapped(value.node)
    node = node.child_by_field_name("function") or node
    if any(
        value.scope.local(value.scope.file.text(leaf), leaf.start_byte)
        for leaf in syntax.leaves(node)
        if leaf.type == "identifier"
    ):
        return ""
    return _KINDS.get(value.scope.file.text(node.child_by_field_name("field") or node), "")


def _repeats(values: Sequence[Site]) -> bool:
    """The second push of one value may be the mistake."""
    spelt = ([*map(value.scope.file.text, syntax.leaves(value.node))] for value in values)
    return any(first == second for first, second in pairwise(spelt))


def _shapes_returned(function: Function) -> Iterator[list[str]]:
    """The kinds of the values of each `return n` that comes right after n pushes."""
    for node, scope in _statements_of(function):
        if node.type == "return_statement" and node.parent and children(node):
            earlier = [each for each in children(node.parent) if each.end_byte <= node.start_byte]
            kinds: list[str] = []
            while earlier and (value := _pushed_by(Site(earlier.pop(), scope))):
                kinds.insert(0, _kind(value))
            if scope.file.text(children(node)[0]) == str(len(kinds)):
                yield kinds


def _pushed_by(statement: Site) -> Site | None:
    node, scope = statement
    call = children(node)[0] if node.type == "expression_statement" else node
    callee = call.child_by_field_name("function")
    method = callee and callee.child_by_field_name("field")
    arguments = children(call.child_by_field_name("arguments"))
    is_push = method and scope.file.text(method) == "Push" and len(arguments) == 1
    return Site(arguments[0], scope) if is_push else None


def _statements_of(function: Function) -> Iterator[Site]:
    """Its own, at any depth, and not those of the literals in it."""
    pending = [Site(function.body, function.scope)] if function.body else []
    while pending:
        node, scope = site = pending.pop()
        if node.type.endswith("_statement"):
            yield site
        if node.type != "func_literal":
            pending += [Site(child, scope.at(node)) for child in children(node)]
