"""What a model says about one function or method."""

from typing import NamedTuple


class Model(NamedTuple):
    effect: str = "pure"  # a key of a table in `interpreter`; `pure` changes nothing
    result: str = ""  # the Go type of its first result, or only the kind of that type
    takes: str = ""  # the Lua type that it wants in the slot that it reads


def each(owner: str, names: str, effect: str = "pure", result: str = "") -> dict[str, Model]:
    """The same model for several names of a package or a type."""
    return {f"{owner}.{name}": Model(effect, result) for name in names.split()}
