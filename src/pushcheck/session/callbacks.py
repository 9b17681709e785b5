"""Tells the hook whether only scripts can call a callback."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pushcheck.analysis.models.catalog import LIBRARIES, REGISTERS
from pushcheck.analysis.targets import target_of
from pushcheck.files.workspace import Workspace
from pushcheck.go import names, texts, uses
from pushcheck.go.errors import DamagedError, TooDeepError
from pushcheck.go.program import File, Program
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Derived, Listed, Passed, Stored
from pushcheck.go.uses import Use

_MOST_HOPS = 6
_GIVES_NAME = frozenset({*REGISTERS, "set_entry"}) - {"wrap_function"}


class _OnePackageAtATime(Program):
    """Whoever asks has already looked for the Go name in other packages."""

    def files_with(self, text: bytes) -> list[File]:
        return []


@lru_cache(maxsize=1)
def _program(workspace: Workspace) -> Program:
    return _OnePackageAtATime(workspace, LIBRARIES)


def is_for_scripts(workspace: Workspace, path: str, name: str, others: Iterable[str]) -> bool:
    """Whether it is only called, or registered under names that `others` never look up.

    `name` is as in Go, such as `f` or `T.m`.
    """
    program = _program(workspace)
    try:
        lua_names = {
            lua_name
            for function in names.find(program.file(path), name)
            if isinstance(function, Function)
            for use in uses.of_function(function)
            if not (use.site.is_in_test or isinstance(use.role, Called))
            for lua_name in _names_given(use, None, _MOST_HOPS)
        }
        return None not in lua_names and not any(
            _may_look_up(use)
            for file in map(program.file, others)
            for lua_name in filter(None, lua_names)
            for use in texts.uses_of(file, lua_name)
        )
    except DamagedError, TooDeepError, RecursionError:
        return False


def _names_given(value: Use, key: bytes | None, hops: int) -> Iterator[bytes | None]:
    """None for each way by which it may go elsewhere. `key` is its own, in a map that holds it."""
    match value.role if hops else None:
        case Passed(call) if target_of(call).model.effect == "wrap_function":
            yield from _names_given(Use(call.site), key, hops - 1)
        case Passed(call, position) if position and target_of(call).model.effect in _GIVES_NAME:
            yield key or texts.constant(call.arguments[position - 1]) or None
        case Listed(literal, own_key) if not key and (key := texts.constant(own_key)):
            yield from _names_given(Use(literal), key, hops - 1)
        case Derived(result):
            yield from _names_given(Use(result), key, hops - 1)
        case Stored(Variable() as variable) if not variable.name[0].isupper():
            for each in uses.of_place(variable):
                yield from _names_given(each, key, hops - 1)
        case _:
            yield None


def _may_look_up(text: Use) -> bool:
    """Not if it is an import path or a key in a literal, or gives something a name."""
    holder = text.site.node.parent
    pair = holder.parent if holder else None
    is_key = pair is not None and pair.type == "keyed_element" and pair.children[0] == holder
    if is_key or (holder and holder.type == "import_spec"):
        return False
    role = text.role
    if not (isinstance(role, Passed) and target_of(role.call).model.effect in _GIVES_NAME):
        return True
    return role.position != len(role.call.arguments) - 2  # the value follows its name
