""".pushcheck.toml: the nearest one above a file applies to it, whole and alone."""

import os
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple
lazy import tomllib
lazy from fnmatch import fnmatchcase

from pushcheck.errors import UserError, cannot, shown, unknown
from pushcheck.files.paths import git_root, parts_below, resolve
from pushcheck.files.workspace import Workspace
from pushcheck.filter.selection import DEFAULT_RULES, FAIL_ON, expand
from pushcheck.model import HelperEffect

FILE_NAME = ".pushcheck.toml"
MOST_VALUES = 255  # that one configured helper may push or pop

_KEYS = ("select", "ignore", "fail-on", "exclude", "baseline", "helpers")
_KINDS = {str: "a string", dict: "a table", int: "a whole number", bool: "true or false"}

type Glob = tuple[str, ...]  # a pattern for each name of a path


class Config(NamedTuple):
    folder: str = ""
    rules: frozenset[str] = DEFAULT_RULES
    fail_on: str = "warning"
    exclude: tuple[Glob, ...] = ()
    baseline: str | None = None
    helpers: Mapping[str, HelperEffect] = {}

    def excludes(self, path: str) -> bool:
        return any(_leads_to(glob, parts_below(path, self.folder)) for glob in self.exclude)


class Configs:
    """Finds and reads each configuration file once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._ceiling = git_root(workspace.root)  # files above it differ from machine to machine
        self._by_folder: dict[str, Config] = {}

    def of_file(self, path: str) -> Config:
        return self.of_folder(os.path.dirname(path))

    def of_folder(self, folder: str) -> Config:
        if folder not in self._by_folder:
            path, parent = os.path.join(folder, FILE_NAME), os.path.dirname(folder)
            if os.path.lexists(path):
                self._by_folder[folder] = self._load(path)
            elif folder in (parent, self._ceiling):
                self._by_folder[folder] = Config()
            else:
                self._by_folder[folder] = self.of_folder(parent)
        return self._by_folder[folder]

    def _load(self, path: str) -> Config:
        try:
            table = tomllib.loads(self._workspace.read(path).decode("utf-8-sig"))
            return _parse(table, os.path.dirname(path))
        except OSError as error:
            raise cannot("read", path, error) from error
        except UnicodeDecodeError as error:
            raise UserError(f"{shown(path)}: not saved as UTF-8, which TOML requires") from error
        except (ValueError, RecursionError) as error:
            raise UserError(f"{shown(path)}: {error}") from error


def _parse(table: dict[str, Any], folder: str) -> Config:
    _check_names("key", table, _KEYS)
    selected = expand(_strings(table, "select")) if "select" in table else DEFAULT_RULES
    fail_on = _value(table, "fail-on", Config().fail_on)
    _check_names("fail-on level", [fail_on], FAIL_ON)
    baseline = _value(table, "baseline", "")
    helpers: dict[str, Any] = _value(table, "helpers", {})
    return Config(
        folder=folder,
        rules=selected - expand(_strings(table, "ignore")),
        fail_on=fail_on,
        exclude=tuple(map(_split_glob, _strings(table, "exclude"))),
        baseline=resolve(folder, baseline) if baseline else None,
        helpers={name: _effect(name, _value(helpers, name, {})) for name in helpers},
    )


def _effect(name: str, table: dict[str, Any]) -> HelperEffect:
    if "." not in name.rpartition("/")[2] or any(type(v) is dict for v in table.values()):
        raise ValueError(f"helper '{name}' must be a quoted name like \"import/path.Func\"")
    defaults = {key.replace("_", "-"): value for key, value in HelperEffect()._asdict().items()}
    _check_names("key", table, defaults)
    effect = HelperEffect(*(_value(table, key, default) for key, default in defaults.items()))
    if not all(0 <= count <= MOST_VALUES for count in (effect.pushes, effect.pops)):
        raise ValueError(f"helper '{name}': pushes and pops must be from 0 to {MOST_VALUES}")
    return effect


def _split_glob(glob: str) -> Glob:
    """As in .gitignore, a name matches at any depth, and a path from the file's own folder."""
    if glob.startswith("!"):
        raise ValueError(f"exclude '{glob}': patterns cannot be negated")
    names = glob.replace("\\", "/").rstrip("/").split("/")
    if names == [""]:
        raise ValueError(f"exclude '{glob}' is not a valid pattern")
    if len(names) == 1 and names != ["."]:
        names.insert(0, "**")
    # `...` is Go's spelling of "all below".
    return tuple("**" if name == "..." else name for name in names if name not in ("", "."))


def _leads_to(glob: Glob, names: Sequence[str]) -> bool:
    """Whether a pattern matches a path, or a folder on the way to it."""
    if not glob:
        return True
    if glob[0] == "**":
        return any(_leads_to(glob[1:], names[skipped:]) for skipped in range(len(names)))
    return bool(names) and fnmatchcase(names[0], glob[0]) and _leads_to(glob[1:], names[1:])


def _check_names(kind: str, names: Collection[str], valid: Collection[str]) -> None:
    for name in names:
        if name not in valid:
            raise ValueError(unknown(kind, name, valid))


def _value[T](table: dict[str, Any], key: str, default: T) -> T:
    value: T = table.get(key, default)
    if type(value) is not type(default):
        raise ValueError(f"'{key}' must be {_KINDS[type(default)]}")
    return value


def _strings(table: dict[str, Any], key: str) -> list[str]:
    values = table.get(key, [])
    if type(values) is not list or not all(type(value) is str for value in values):
        raise ValueError(f"'{key}' must be a list of strings")
    return values
