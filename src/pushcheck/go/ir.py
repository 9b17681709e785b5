"""The small form that a function is lowered to.

A number stands for itself, a boolean for 0 or 1, and a slice for its length. All control flow is
branches, loops and forward jumps. `None` is any expression whose value is not worth knowing.
"""

from enum import Enum
from functools import cached_property
from typing import NamedTuple

from pushcheck.go import types
from pushcheck.go.program import Import
from pushcheck.go.scope import Function, Site, Type, Variable
from pushcheck.go.syntax import Node

FLOAT_SCALE = 1 << 20


class Nil(Enum):
    NIL = "nil"


class Imported(NamedTuple):
    """A name from another package, which is not read until the value is needed."""

    package: Import
    name: str


class Part(NamedTuple):
    """A field, a method value or an element."""

    whole: "Expression"
    key: str | None  # None for an element
    subscript: "Expression" = None
    site: Site | None = None


class Operation(NamedTuple):
    """Beside Go's operators and built-ins, there are `zero`, `address`, `float`, `scaled`
    and `unsigned`.
    """

    operator: str
    left: "Expression"
    right: "Expression" = None


class Then(NamedTuple):
    """Expressions that only matter for the calls in them, and then a value."""

    effects: tuple["Expression", ...]
    value: "Expression" = None


class Record(NamedTuple):
    """A struct literal, or a map literal with constant keys."""

    items: tuple[tuple[str | bytes, "Expression", Site], ...]
    type: Site


class Call:
    def __init__(
        self,
        site: Site,
        name: str,
        callee: "Expression",
        operand: Node | None,
        arguments: tuple["Expression", ...],
        argument_nodes: list[Node],
    ) -> None:
        self.site = site
        self.name = name  # the last word of what is called
        self.callee = callee  # of a method call, the receiver
        self.operand = operand  # what stands before the dot of a method call
        self.arguments = arguments
        self.argument_nodes = argument_nodes
        self.spreads = bool(argument_nodes) and argument_nodes[-1].type == "variadic_argument"

    @cached_property
    def receiver_type(self) -> Type | None:
        return types.type_of(self.operand, self.site.scope) if self.operand else None

    @cached_property
    def member(self) -> types.Member | None:
        return types.member(self.receiver_type, self.name)

    @cached_property
    def is_argument(self) -> bool:
        """Whether its result goes straight into another call or a literal."""
        parent = self.site.node.parent
        return parent is not None and parent.type in ("argument_list", "literal_element")

    @cached_property
    def is_statement(self) -> bool:
        parent = self.site.node.parent
        return parent is not None and parent.type in ("expression_statement", "defer_statement")

    @property
    def is_imported(self) -> bool:
        return isinstance(self.callee, Imported)

    @property
    def import_path(self) -> str:
        """Empty unless it calls a function of another package."""
        return self.callee.package.path if isinstance(self.callee, Imported) else ""

    def argument(self, index: int) -> Site:
        return Site(self.argument_nodes[index], self.site.scope)


Expression = (
    int
    | bytes
    | Nil
    | Variable
    | Function
    | Imported
    | Part
    | Operation
    | Then
    | Record
    | Call
    | None
)


class Assign(NamedTuple):
    """Also any expression that stands as a statement: it has no targets."""

    targets: tuple[Expression, ...]
    values: tuple[Expression, ...]
    declares: bool = False


class Arm(NamedTuple):
    condition: Expression
    body: "Block"
    site: Site  # what to show for it


class Branch(NamedTuple):
    """Runs the first arm whose condition holds, or else the default."""

    arms: tuple[Arm, ...]
    default: int | None  # its place among the arms
    site: Site
    end: int  # where the statement ends
    loops: tuple[int, ...]  # where those around it start
    subject: Expression = None  # of a switch


class Loop(NamedTuple):
    condition: Expression
    body: "Block"
    site: Site
    is_endless: bool = False  # it has no condition, or runs for as long as a channel is open


class Label(NamedTuple):
    name: str | int


class Jump(NamedTuple):
    """To a Label further on. Going back is a turn of a Loop."""

    label: str | int


class Return(NamedTuple):
    values: tuple[Expression, ...]
    site: Site


class Defer(NamedTuple):
    call: Call


Statement = Assign | Branch | Loop | Label | Jump | Return | Defer
Block = list[Statement]
