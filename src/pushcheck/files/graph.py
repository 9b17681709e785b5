"""The packages of a repository, as their imports link them."""

import os
from collections.abc import Iterable
from functools import cached_property

from pushcheck.files.workspace import Workspace


class ImportGraph:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._modules = workspace.modules
        self._importers: dict[str, list[str]] = {}

    def above(self, folder: str) -> set[str]:
        """The files of the packages that import one, at any remove, and tests that import those."""
        files, seen, pending = set(), {folder}, [folder]
        while pending:
            for path in self.importers(pending.pop()):
                files.add(path)
                importer = os.path.dirname(path)
                if importer not in seen and path in self._modules.importable_files(importer):
                    files.update(self._workspace.go_files(importer))
                    seen.add(importer)
                    pending.append(importer)
        return files

    def importers(self, folder: str) -> list[str]:
        if folder not in self._importers:
            self._importers[folder] = self._find_importers(folder)
        return self._importers[folder]

    def _find_importers(self, folder: str) -> list[str]:
        """An import path ends in the name of its folder, unless it is relative or a module's."""
        name = b"" if folder in self._module_folders else os.fsencode(os.path.basename(folder))
        ending, odd = name + b'"', self._with_odd_imports
        return [
            path
            for path, preamble in self._preambles.items()
            if ending in preamble or path in odd
            if folder in self._modules.imported_folders(path)
        ]

    @cached_property
    def _with_odd_imports(self) -> set[str]:
        """The files with an import that is a raw string, or does not end in a name."""
        preambles = self._preambles.items()
        return {path for path, text in preambles if b'."' in text or b'/"' in text or b"`" in text}

    @cached_property
    def _module_folders(self) -> set[str]:
        folders = set(map(os.path.dirname, self._preambles))
        return set().union(*map(self._modules.module_folders, folders))

    @cached_property
    def _preambles(self) -> dict[str, bytes]:
        return {path: self._modules.preamble(path) for path in self._workspace.repository_files()}

    def below(self, folders: Iterable[str]) -> set[str]:
        """Some packages, and all that they import."""
        seen = set(folders)
        pending = list(seen)
        while pending:
            fresh = self._modules.imported_by(pending.pop()) - seen
            seen |= fresh
            pending += fresh
        return seen
