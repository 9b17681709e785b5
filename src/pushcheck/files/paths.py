"""Absolute, normalised paths, and what Go makes of their names."""

import os
from collections.abc import Iterator


def upwards(folder: str) -> Iterator[str]:
    """The folder, then each one above it."""
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield parent
        folder = parent


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.removesuffix(os.sep) + os.sep)


def parts_below(path: str, folder: str) -> list[str]:
    """The names that lead from a folder down to a path within it."""
    return [part for part in path[len(folder) :].split(os.sep) if part]


def resolve(folder: str, written: str) -> str:
    """The path that a file in `folder` means by `written`, which may have forward slashes."""
    return os.path.normpath(os.path.join(folder, written))


def located(file: str) -> str:
    """The absolute path of a file, through any links to folders. The file may be a link itself."""
    folder, name = os.path.split(file)
    return os.path.join(os.path.realpath(folder), name)


def is_hidden(name: str) -> bool:
    return name.startswith(("_", "."))


def is_vendored(folder: str, root: str) -> bool:
    """Only what is in a subfolder of `vendor` is. A package may have that name itself."""
    return "vendor" in folder and "vendor" in parts_below(folder, root)[:-1]


def git_root(folder: str) -> str | None:
    # In a linked work tree or a submodule, .git is a file.
    return next((f for f in upwards(folder) if os.path.exists(os.path.join(f, ".git"))), None)


def repository_root(folder: str) -> str:
    """The git root; else the outermost Go module; else the working directory or the folder."""
    if root := git_root(folder):
        return root
    modules = [
        above
        for above in upwards(folder)
        if any(os.path.isfile(os.path.join(above, name)) for name in ("go.mod", "go.work"))
    ]
    if modules:
        return modules[-1]
    return os.getcwd() if is_within(folder, os.getcwd()) else folder
