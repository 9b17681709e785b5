"""Maps import paths to folders of the repository, as go.mod and go.work files lay them out."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pushcheck.files.paths import is_within, parts_below, resolve

if TYPE_CHECKING:
    from pushcheck.files.workspace import Workspace

_STANDARD_LIBRARY = """
    archive bufio bytes cmp compress container context crypto database debug embed encoding errors
    expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect
    regexp runtime slices sort strconv strings structs sync syscall testing text time unicode unique
    unsafe uuid weak C
"""


class Modules:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._root = workspace.root
        self._visible: dict[str, dict[str, str]] = {}

    def package_folder(self, import_path: str, from_folder: str) -> str | None:
        for folder in self._candidates(import_path, from_folder):
            if (
                is_within(folder, self._root)
                and "vendor" not in parts_below(folder, self._root)
                and self._workspace.go_files(folder)
            ):
                return folder
        return None

    def _candidates(self, import_path: str, from_folder: str) -> Iterator[str]:
        if import_path.startswith("."):
            yield resolve(from_folder, import_path)
            return
        modules = self._modules_visible_from(from_folder)
        yield from _folders_in(modules, import_path)
        names = import_path.split("/")
        if names[0] in _STANDARD_LIBRARY.split():
            return
        for start in range(len(names)):
            if names[start] not in self._workspace.listing(self._root).folders:
                continue
            folder = resolve(self._root, "/".join(names[start:]))
            # Among modules, a folder with the right name must also belong to the right module.
            theirs = self._modules_visible_from(folder)
            if not modules or folder in _folders_in(theirs, import_path):
                yield folder

    def _modules_visible_from(self, folder: str) -> dict[str, str]:
        """The folder of each module that is declared at or above this one; the nearest wins."""
        if folder not in self._visible:
            parent = os.path.dirname(folder)
            nested = parent != folder and is_within(parent, self._root)
            above = self._modules_visible_from(parent) if nested else {}
            self._visible[folder] = above | dict(self._declared_in(folder))
        return self._visible[folder]

    def _declared_in(self, folder: str) -> Iterator[tuple[str, str]]:
        for name in ("go.mod", "go.work"):
            for directive in self._directives(folder, name):
                match directive:
                    case ["module", module]:
                        yield module, folder
                    case ["replace", module, *_, "=>", target] if target.startswith((".", "/")):
                        yield module, resolve(folder, target)
                    case ["use", target]:
                        used = resolve(folder, target)
                        for words in self._directives(used, "go.mod"):
                            if words[0] == "module":
                                yield words[-1], used

    def _directives(self, folder: str, name: str) -> Iterator[list[str]]:
        """The words of each line. A line in a `verb ( ... )` block starts with that verb."""
        if name not in self._workspace.listing(folder).files:
            return
        text = self._workspace.read_if_possible(os.path.join(folder, name))
        block: list[str] = []
        for line in text.decode("utf-8-sig", "replace").splitlines():
            words = _words(line.partition("//")[0].replace("\\", "/"))
            if words[-1:] == ["("]:
                block = words[:-1]
            elif words == [")"]:
                block = []
            elif words:
                yield block + words


def _words(line: str) -> list[str]:
    words: list[str] = []
    for index, piece in enumerate(line.split('"')):
        words += [piece] if index % 2 else piece.replace("(", " ( ").split()
    return words


def _folders_in(modules: dict[str, str], import_path: str) -> Iterator[str]:
    for module in sorted(modules, key=len, reverse=True):
        if (import_path + "/").startswith(module + "/"):
            yield resolve(modules[module], "." + import_path[len(module) :])
