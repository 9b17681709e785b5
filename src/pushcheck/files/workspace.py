"""One repository, as the analysis sees it."""

import os
from collections.abc import Mapping

from pushcheck import sifts
from pushcheck.files.modules import Modules
from pushcheck.files.paths import repository_root
from pushcheck.files.relevance import Relevance
from pushcheck.files.storage import Disk, Storage
from pushcheck.files.tree import Tree


class Workspace(Tree):
    """A tree that also knows where imports lead, and which files have to do with Lua."""

    def __init__(self, root: str, storage: Storage, edited: Mapping[str, bytes] = {}) -> None:
        super().__init__(root, storage, edited)
        self.modules = Modules(self)
        self.relevance = Relevance(self, self.modules)
        self._sifts_are_on = sifts.are_on()

    @classmethod
    def on_disk(cls, start_folder: str, edited: Mapping[str, bytes] = {}) -> Workspace:
        return cls(repository_root(os.path.realpath(start_folder)), Disk(), edited)

    def package_folder(self, import_path: str, from_folder: str) -> str | None:
        """Where an imported package is, unless that is outside the repository or vendored."""
        return self.modules.package_folder(import_path, from_folder)

    def may_touch_lua(self, path: str) -> bool:
        return not self._sifts_are_on or self.relevance.may_touch_lua(path)
