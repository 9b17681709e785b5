"""Maps import paths to folders of the repository, as go.mod and go.work files lay them out."""

import os
from collections.abc import Iterable, Iterator

from pushcheck.files import outline
from pushcheck.files.paths import is_vendored, is_within, resolve
from pushcheck.files.tree import Tree

_STANDARD_LIBRARY = frozenset(
    """archive bufio bytes cmp compress container context crypto database debug embed encoding
    errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin
    reflect regexp runtime slices sort strconv strings structs sync syscall testing text time
    unicode unique unsafe uuid weak C""".split()  # noqa: SIM905
)


class _View:
    """What imports mean in the folders that have the same go.mod and go.work files above them."""

    def __init__(self, modules: dict[str, str]) -> None:
        self.modules = modules  # the folder of each
        self.packages: dict[str, str | None] = {}  # those that were asked for
        self.inside: dict[bytes, str] = {}  # the same, as files spell them: those in sight,
        self.outside: set[bytes] = set()  # and the others
        self._longest_first = sorted(modules, key=len, reverse=True)

    def folders_of(self, import_path: str) -> Iterator[str]:
        for module in self._longest_first:
            if (import_path + "/").startswith(module + "/"):
                yield resolve(self.modules[module], "." + import_path[len(module) :])


class Modules:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._root = tree.root
        self._views: dict[str, _View] = {}
        self._preambles: dict[str, bytes] = {}
        self._imports: dict[str, list[outline.Import]] = {}
        self._importable: dict[str, list[str]] = {}
        self._imported: dict[str, set[str]] = {}  # by file
        self._imported_by: dict[str, set[str]] = {}  # by package

    def package_folder(self, import_path: str, from_folder: str) -> str | None:
        if import_path.startswith("."):
            folder = resolve(from_folder, import_path)
            return folder if self._is_package(folder) else None
        packages = self._view_from(from_folder).packages
        if import_path not in packages:
            candidates = self._candidates(import_path, from_folder)
            packages[import_path] = next(filter(self._is_package, candidates), None)
        return packages[import_path]

    def preamble(self, path: str) -> bytes:
        if path not in self._preambles:
            self._preambles[path] = outline.preamble(self._tree.read_if_possible(path))
        return self._preambles[path]

    def imports(self, path: str) -> list[outline.Import]:
        if path not in self._imports:
            self._imports[path] = outline.imports(self.preamble(path))
        return self._imports[path]

    def imported_folders(self, path: str) -> set[str]:
        """The packages of the repository that a file imports."""
        if path not in self._imported:
            here = os.path.dirname(path)
            import_paths = set(outline.import_paths(self.preamble(path)))
            view, folders = self._view_from(here), set()
            for each in import_paths - view.outside:
                if folder := view.inside.get(each) or self._look_up(each, here):
                    folders.add(folder)
            self._imported[path] = folders
        return self._imported[path]

    def importable_files(self, folder: str) -> list[str]:
        if folder not in self._importable:
            read, paths = self._tree.read_if_possible, self._tree.go_files(folder)
            # The name is tested first, so that no test is read.
            built = (path for path in paths if not path.endswith("_test.go"))
            self._importable[folder] = [p for p in built if not outline.is_never_built(read(p))]
        return self._importable[folder]

    def imported_by(self, folder: str) -> set[str]:
        """The packages of the repository that a package imports, its tests aside."""
        if folder not in self._imported_by:
            files = self.importable_files(folder)
            self._imported_by[folder] = set().union(*map(self.imported_folders, files))
        return self._imported_by[folder]

    def folders_in_modules(self, import_path: str, from_folder: str) -> Iterator[str]:
        """Where the modules in sight put an import path, best first. The folders may not exist."""
        return self._view_from(from_folder).folders_of(import_path)

    def module_folders(self, from_folder: str) -> Iterable[str]:
        """Those of the modules in sight."""
        return self._view_from(from_folder).modules.values()

    def _look_up(self, import_path: bytes, here: str) -> str | None:
        folder = self.package_folder(import_path.decode(errors="replace"), here)
        if import_path.startswith(b"."):  # it means something else in each folder
            return folder
        if folder:
            self._view_from(here).inside[import_path] = folder
        else:
            self._view_from(here).outside.add(import_path)
        return folder

    def _candidates(self, import_path: str, from_folder: str) -> Iterator[str]:
        view = self._view_from(from_folder)
        yield from view.folders_of(import_path)
        names = import_path.split("/")
        if names[0] in _STANDARD_LIBRARY:
            return
        at_the_top = self._tree.listing(self._root).folders
        for start in range(len(names)):
            if names[start] not in at_the_top:
                continue
            folder = resolve(self._root, "/".join(names[start:]))
            # Among modules, a folder with the right name must also belong to the right module.
            if not view.modules or folder in self._view_from(folder).folders_of(import_path):
                yield folder

    def _is_package(self, folder: str) -> bool:
        return (
            is_within(folder, self._root)
            and not is_vendored(folder, self._root)
            and bool(self._tree.go_files(folder))
        )

    def _view_from(self, folder: str) -> _View:
        """It has each module that is declared at or above the folder; the nearest wins."""
        if folder not in self._views:
            parent = os.path.dirname(folder)
            nested = parent != folder and is_within(parent, self._root)
            above = self._view_from(parent) if nested else _View({})
            declared = dict(self._declared_in(folder))
            self._views[folder] = _View(above.modules | declared) if declared else above
        return self._views[folder]

    def _declared_in(self, folder: str) -> Iterator[tuple[str, str]]:
        for name in ("go.mod", "go.work"):
            for directive in self._tree.directives(folder, name):
                match directive:
                    case ["module", module]:
                        yield module, folder
                    case ["replace", module, *_, "=>", target] if target.startswith((".", "/")):
                        yield module, resolve(folder, target)
                    case ["use", target]:
                        used = resolve(folder, target)
                        for words in self._tree.directives(used, "go.mod"):
                            if words[0] == "module":
                                yield words[-1], used
