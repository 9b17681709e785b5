"""The small form that a function is lowered to. All control flow is branches, loops and jumps.

A boolean is 0 or 1. `None` is an expression whose value is not known, and which does nothing.
Types are worked out only when they are asked for, as most are never needed.
"""

from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple

from pushcheck.go import inference, syntax, types
from pushcheck.go.scope import Foreign, Function, Scope, Site, Type, Variable
from pushcheck.go.syntax import Node


class Special(Enum):
    NIL = "nil"
    SKIPPED = "left out by a focus"


NIL, SKIPPED = Special


class Operation:
    """One of Go's operators or built-in functions, or one of these:

    field, index, slice   x.name, x[i], x[i:j]
    convert, assert, is   T(x), x.(T), and whether x.(T) holds
    box                   x, as it is assigned to something of the type `target`
    struct, map, list     composite literals; `detail` has the keys of a struct
    zero                  the zero value of `target`
    present               the `ok` of an index
    turns, key, element   of a range clause: how often it runs, and what it gives on some turn
    then                  the last operand, after the others
    """

    __slots__ = ("__dict__", "detail", "node", "operands", "operator", "scope", "target")

    def __init__(
        self,
        operator: str,
        operands: tuple[Expression, ...],
        node: Node,
        scope: Scope,
        target: Type | None = None,
        detail: tuple[str, ...] = (),
    ) -> None:
        self.operator = operator
        self.operands = operands
        self.node = node  # of its subject, for those that Go does not spell
        self.scope = scope
        self.target = target
        self.detail = detail

    @property
    def site(self) -> Site:
        return Site(self.node, self.scope)

    @property
    def type(self) -> Type | None:
        """That of `node`."""
        return inference.type_of(self.node, self.scope)

    @cached_property
    def kind(self) -> str:
        return types.kind_of(self.type)

    @cached_property
    def operand_type(self) -> Type | None:
        """Of the first operand, as it is written."""
        first = self.node.child_by_field_name("operand")
        return inference.type_of(first or inference.arguments_of(self.node)[0], self.scope)

    @cached_property
    def operand_kind(self) -> str:
        return types.kind_of(self.operand_type)

    @cached_property
    def member(self) -> types.Member | None:
        return inference.member_of(self.node, self.scope)


class Comparison(NamedTuple):
    sign: str
    left: Expression
    right: Expression
    operands: tuple[Site, Site] | None = None  # None if both are known to be integers


class Call:
    """A call of anything but a built-in function or a conversion."""

    def __init__(
        self,
        site: Site,
        name: str,
        callee: Expression,
        operand: Node | None,
        arguments: tuple[Expression, ...],
        argument_nodes: list[Node],
    ) -> None:
        self.site = site
        self.name = name  # the last word of what is called
        self.callee = callee  # of a method call, the receiver
        self.operand = operand  # what stands before the dot of a method call
        self.arguments = arguments
        self.argument_nodes = argument_nodes
        self.target: Any = None  # a later stage keeps here what it finds that this calls

    @property
    def spreads(self) -> bool:
        return bool(self.argument_nodes) and self.argument_nodes[-1].type == "variadic_argument"

    @property
    def receiver_type(self) -> Type | None:
        if self.operand and type(self.callee) is Variable:
            return inference.of_variable(self.callee)
        return inference.type_of(self.operand, self.site.scope) if self.operand else None

    @property
    def member(self) -> types.Member | None:
        return types.member(self.receiver_type, self.name, self.site.scope.file.program.libraries)

    @property
    def type_argument(self) -> Type | None:
        return inference.type_argument_of(*self.site)

    @property
    def is_statement(self) -> bool:
        """Whether its results are ignored."""
        parent = self.site.node.parent
        return parent is not None and parent.type in _IGNORING

    @property
    def ignores_results(self) -> bool:
        """Also as `_ = f()`."""
        listed = self.site.node.parent
        left = listed.parent.child_by_field_name("left") if listed and listed.parent else None
        return self.is_statement or (left is not None and self.site.scope.file.text(left) == "_")

    @cached_property
    def result_count(self) -> int:
        """0 if it is out of sight."""
        callee = inference.callee_of(*self.site)
        results = types.signature(inference.type_of(callee, self.site.scope), "result")
        return len(results) if results else int(self.result_type() is not None)

    @property
    def callee_name(self) -> str:
        """As a message gives it."""
        callee = inference.callee_of(*self.site)
        if callee.type == "func_literal":
            return "a goroutine" if self.is_statement else "a function value"
        text = "".join(map(self.site.scope.file.text, syntax.leaves(callee)))
        return (self.name or "a function value") if "(" in text or not self.name else text

    @property
    def is_dropped_on_error(self) -> bool:
        """Whether it is `v := CALL`, and next a test for nil leaves without mentioning v."""
        node, file = self.site.node, self.site.scope.file
        while node.parent and node.parent.type != "statement_list":
            node = node.parent
        following = [
            each for each in syntax.children(node.parent) if each.start_byte > node.start_byte
        ]
        targets = syntax.children(node.child_by_field_name("left"))
        if not (targets and following and following[0].type == "if_statement"):
            return False
        test, then = (syntax.field(following[0], part) for part in ("condition", "consequence"))
        last = syntax.statements(then)[-1:]
        words = {
            file.text(leaf) for each in syntax.statements(then) for leaf in syntax.leaves(each)
        }
        return (
            [leaf.type for leaf in syntax.leaves(test)] == ["identifier", "!=", "nil"]
            and any(each.type in ("return_statement", "continue_statement") for each in last)
            and words.isdisjoint(map(file.text, targets))
        )

    def argument(self, index: int) -> Site:
        """The call itself stands for one that half-typed code lacks."""
        nodes = self.argument_nodes
        return Site(nodes[index], self.site.scope) if index < len(nodes) else self.site

    def argument_type(self, index: int) -> Type | None:
        """A call that is the only argument may give all of them."""
        nodes, scope = self.argument_nodes, self.site.scope
        if index < len(nodes):
            if type(argument := self.arguments[index]) is Variable:
                return inference.of_variable(argument)
            if type(argument) is Operation and argument.operator == "convert":
                return argument.target
            return inference.type_of(nodes[index], scope)
        return inference.type_of(nodes[0], scope, index) if len(nodes) == 1 else None

    def result_type(self, index: int = 0) -> Type | None:
        return inference.type_of(*self.site, index)


_IGNORING = ("expression_statement", "defer_statement", "go_statement")

type Constant = int | float | bytes | Special
type Expression = Constant | Variable | Function | Foreign | Operation | Comparison | Call | None


class Assign(NamedTuple):
    """Also any expression that stands as a statement: it has no targets."""

    targets: tuple[Expression, ...]
    values: tuple[Expression, ...]
    declares: bool = False


class Arm(NamedTuple):
    condition: Expression
    body: Block
    site: Site  # what to show for it


class Switch(NamedTuple):
    subject: Expression
    tag: Site
    labels: tuple[Site, ...]
    is_over_types: bool


class Branch(NamedTuple):
    """Runs the first arm whose condition holds, or else the default."""

    arms: tuple[Arm, ...]
    default: int | None  # its place among the arms
    site: Site
    end: int  # where the statement ends
    loops: tuple[int, ...]  # where those around it start
    is_if: bool = False
    switch: Switch | None = None  # if it has a subject


class Loop(NamedTuple):
    condition: Expression
    body: Block
    site: Site
    is_endless: bool = False  # it has no condition, or runs for as long as a channel is open
    is_counted: bool = False  # it goes over a collection, or has a clause that steps it
    collection: Variable | None = None  # that it goes over


class Label(NamedTuple):
    name: str | int


class Jump(NamedTuple):
    """To a Label further on. Going back is a turn of a Loop."""

    label: str | int


class Return(NamedTuple):
    values: tuple[Expression, ...]
    site: Site
    is_written: bool = True  # and not just the end of the body


class DeadEnd:
    """Stands for a statement that never returns, where a focus has left that out."""


class Defer(NamedTuple):
    call: Call


class Go(NamedTuple):
    call: Call


type Statement = Assign | Branch | Loop | Label | Jump | Return | DeadEnd | Defer | Go
type Block = list[Statement]


class Body:
    """A lowered function, and what it uses. The literals in it have bodies of their own."""

    def __init__(self) -> None:
        self.block: Block = []
        self.calls: list[Call] = []
        self.literals: list[Function] = []
        self.last_mention: dict[Variable, int] = {}
        self.assigned: set[Variable] = set()  # after their declaration, or through their address
        self.addressed: set[Variable] = set()
        self.counters: set[Variable] = set()  # that some assignment adds to
        self.modified: set[Variable] = set()  # a field or element of which is assigned
        self.tested_for_nil: set[Variable] = set()
        self.subscripts: set[Variable] = set()  # that index a slice or an array
        self.written_fields: set[str] = set()  # `[]` for any element, and `*` for any pointee
        self.recovers = False
        self.panics = False
        self.has_loop = False
