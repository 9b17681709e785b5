"""Symbols: values that are not known, but are the same wherever they appear.

The class of a symbol says where it came from. None is changed once it is made; what a path
learns about one is in that path's facts.
"""

from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from math import inf
from typing import Any

from pushcheck.go.ir import Call, Operation
from pushcheck.go.scope import Foreign, Type, Variable

clock = count(1).__next__

# Parts that no Go field can be named after.
TOP = ".top"  # of a state: its top when the analysis met it
LENGTH = ".length"  # of a slice or string, which never changes
SIZE = ".size"  # of a map, a channel or a table, which may
TYPE = ".type"  # of an interface value: the number of its Lua type
GO_TYPE = ".go type"  # and that of its Go type, which a Lua type of one's own does not tell
HELD = ".held"  # in an interface value, or where a pointer points
CUT_FROM = ".cut from"  # of a slice of a text: that text
SEARCHED = ".searched"  # of a list: blurred once a library has looked for an element in it
OF_LIST = ".of list"  # of an iterator: the list whose elements it gives
OF_MAP = ".of map"  # of an iterator: the map that it goes over
LISTED = ".listed"  # of the map in a package variable: its literal has entries
TRUTH = ".as bool"  # of a Lua value: whether it is neither nil nor false
# Parts with a tuple for a key, which starts with one of these.
ELEMENT = "[]"
ARGUMENT = "argument"  # of a state: the slot at some index, as it was at the start
METHOD = "method"  # of a state: a method value such as `L.Push`
RESULT = "result"  # of the echo of a call: a result after the first
ADDRESS = "&"  # a pointer to the part whose key follows
OPTIONAL = "optional"  # of an argument: its Go value, or else a default
ITEM = "item"  # of a new symbol: what one look-up found in the table that follows
QUESTION = "?"  # the answer to a test that is not modelled

_NEVER_NEGATIVE = (TOP, LENGTH, SIZE, TYPE)


class Symbol:
    __slots__ = ("_parts", "born", "is_blurred", "lowest", "name", "root", "serial", "terms")

    constant = 0  # with `terms`, this makes it a sum of one

    def __init__(self, name: str = "", lowest: float = -inf, *, is_blurred: bool = False) -> None:
        self.name = name
        self.lowest = lowest  # 1 for what is never nil
        self.is_blurred = is_blurred  # it depends on the path in a way that was not kept
        self.serial = self.born = clock()  # `born` is when it got its value
        self.root = self  # what it is a part of, in the end
        self.terms: tuple[tuple[Symbol, int], ...] = ((self, 1),)
        self._parts: dict[Hashable, Part] = {}

    def cell(self, key: Hashable, lowest: float = -inf, place: Operation | None = None) -> Part:
        """Stands for a part as it was at first, and so for the place that holds it."""
        if (found := self._parts.get(key)) is None:
            lowest = 0 if key in _NEVER_NEGATIVE else lowest
            found = self._parts[key] = Part(self, key, lowest, place)
        return found

    @property
    def cells(self) -> list[Part]:
        return list(self._parts.values())

    @property
    def keys(self) -> Iterable[Hashable]:
        return self._parts

    def is_like(self, other: Symbol) -> bool:
        """For two that stand for one symbol of a helper: whether they were made from the same."""
        return True


class Part(Symbol):
    """A field, an element or a length of another symbol, or the outcome of an operation on it."""

    __slots__ = ("key", "place", "whole")

    def __init__(
        self, whole: Symbol, key: Hashable, lowest: float, place: Operation | None
    ) -> None:
        name = f"{whole.name}.{key}" if whole.name and is_field(key) else ""
        Symbol.__init__(self, name, lowest, is_blurred=whole.is_blurred)
        self.whole = whole
        self.key = key
        self.place = place  # code that names it, and so tells its type
        self.root, self.born = whole.root, whole.born
        for item in key if type(key) is tuple else ():
            for symbol, _ in getattr(item, "terms", ()):
                self.born = max(self.born, symbol.born)

    @property
    def subject(self) -> Any:
        """What follows the kind in a key that is a tuple, such as the index of an element."""
        return self.key[1] if type(self.key) is tuple else None

    def is_a(self, kind: str) -> bool:
        return type(self.key) is tuple and self.key[0] == kind


class Input(Symbol):
    """What a parameter, an outer variable or a name out of sight holds when a run starts."""

    __slots__ = ("source",)

    def __init__(self, source: Variable | Foreign, lowest: float = -inf) -> None:
        Symbol.__init__(self, source.name, lowest)
        self.source = source
        self.born = 0


class Made(Symbol):
    """Something that code in sight built, with the parts that it was built with."""

    __slots__ = ("copied", "fields", "held", "shares", "type")

    def __init__(
        self,
        of: Type | None,
        fields: Mapping[Hashable, Any],
        lowest: float = 1,
        copied: Symbol | None = None,
        shares: Symbol | None = None,
        born: int | None = None,
    ) -> None:
        Symbol.__init__(self, "", lowest)
        if born is not None:
            self.born = born
        self.type = of
        self.fields = fields
        self.copied = copied  # a struct that has the other fields
        self.shares = shares  # the list that it was cut from or appended to, in the end
        self.held: set[Symbol] | None = None  # the roots in its fields, once a join has asked

    def is_like(self, other: Symbol) -> bool:
        if not isinstance(other, Made):
            return False
        return (self.fields, self.copied, self.shares) == (other.fields, other.copied, other.shares)


class Answer(Symbol):
    """A result of a call that was not followed."""

    __slots__ = ("beside", "call", "echo", "had_state")

    def __init__(
        self,
        call: Call,
        *,
        had_state: bool = False,
        is_blurred: bool = False,
        echo: Symbol | None = None,
        beside: Symbol | None = None,
    ) -> None:
        Symbol.__init__(self, is_blurred=is_blurred)
        self.call = call
        self.had_state = had_state
        self.echo = echo  # stands for every result of the same call on the same operands
        self.beside = beside  # the first result, if this is the second

    def is_like(self, other: Symbol) -> bool:
        return isinstance(other, Answer) and (self.echo, self.beside) == (other.echo, other.beside)


class LuaResult(Symbol):
    """What a Lua function returned."""

    __slots__ = ()


class ResultCount(Symbol):
    """How many values a Lua function has chosen to return."""

    __slots__ = ()

    def __init__(self) -> None:
        Symbol.__init__(self, "results", 0)


class MapKey(Symbol):
    """A key that a loop has found in a Lua table, or in a map that had `size` entries then."""

    __slots__ = ("loop", "map", "size")

    def __init__(self, map_: object, size: object, loop: object = None) -> None:
        Symbol.__init__(self)
        self.map = map_
        self.size = size
        self.loop = loop  # its `collection`


class Echo(Symbol):
    __slots__ = ()


class Pointer(Symbol):
    """The address of a variable."""

    __slots__ = ("variable",)

    def __init__(self, variable: Variable) -> None:
        Symbol.__init__(self, "", 1)
        self.variable = variable


class Turns(Symbol):
    """How many times some way through a loop was taken."""

    __slots__ = ()

    def __init__(self, *, is_blurred: bool = False) -> None:
        Symbol.__init__(self, "", 0, is_blurred=is_blurred)


class Lost(Symbol):
    """Whatever one variable or cell holds on any of many paths."""

    __slots__ = ("place",)

    def __init__(self, place: Variable | Symbol) -> None:
        Symbol.__init__(self, is_blurred=True)
        self.place = place


class Skipped(Symbol):
    """The value of code that a slice left out."""

    __slots__ = ()


def address_of(cell: Part) -> Part:
    key = cell.key if type(cell.key) is tuple else (cell.key,)
    return cell.whole.cell((ADDRESS, *key), 1, cell.place)


def pointed_to(pointer: object) -> Part | None:
    """The field or element, if this is known to be the address of one."""
    if not (isinstance(pointer, Part) and type(pointer.key) is tuple and pointer.key[0] == ADDRESS):
        return None
    key = pointer.key[1:]
    return pointer.whole.cell(key if len(key) > 1 else key[0], place=pointer.place)


def is_pointer(value: object) -> bool:
    """Whether it is known where it points."""
    return type(value) is Pointer or (type(value) is Part and value.is_a(ADDRESS))


def not_nil() -> Symbol:
    return Symbol("", 1)


def blurred(name: str = "") -> Symbol:
    return Symbol(name, is_blurred=True)


def is_field(key: Hashable) -> bool:
    return type(key) is str and key[0] != "."


def has_key(value: object, key: Hashable) -> bool:
    return isinstance(value, Part) and value.key == key


def comes_from_script(symbol: Symbol) -> bool:
    return any(isinstance(each, Part) and each.is_a(ARGUMENT) for each in lineage(symbol))


def lineage(symbol: Symbol) -> list[Symbol]:
    """Itself, what it is a part of, and so on."""
    line = [symbol]
    while isinstance(symbol, Part):
        line.append(symbol := symbol.whole)
    return line
