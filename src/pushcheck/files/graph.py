"""The packages of a repository, as their imports link them."""

import os
from collections.abc import Iterable
from functools import cached_property

from pushcheck.files.workspace import Workspace


class ImportGraph:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._modules = workspace.modules

    def above(self, folder: str) -> set[str]:
        """The files of the packages that import one, at any remove, and tests that import those."""
        files, seen, pending = set(), {folder}, [folder]
        while pending:
            for path in self._importers.get(pending.pop(), ()):
                files.add(path)
                importer = os.path.dirname(path)
                if importer not in seen and path in self._modules.importable_files(importer):
                    files.update(self._workspace.go_files(importer))
                    seen.add(importer)
                    pending.append(importer)
        return files

    @cached_property
    def _importers(self) -> dict[str, list[str]]:
        importers: dict[str, list[str]] = {}
        for path in self._workspace.repository_files():
            for folder in self._modules.imported_folders(path):
                importers.setdefault(folder, []).append(path)
        return importers

    def below(self, folders: Iterable[str]) -> set[str]:
        """Some packages, and all that they import."""
        seen = set(folders)
        pending = list(seen)
        while pending:
            fresh = self._modules.imported_by(pending.pop()) - seen
            seen |= fresh
            pending += fresh
        return seen
