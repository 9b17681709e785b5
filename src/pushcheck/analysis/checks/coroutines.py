"""Tells whether a callback may ever run in a coroutine, where an outer state is not its own."""

from collections.abc import Iterable

from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.files import scripts
from pushcheck.files.graph import ImportGraph
from pushcheck.go import names, texts
from pushcheck.go.program import File, Package


def are_ruled_out(context: Context, package: Package) -> bool:
    """Only in a program that makes its own state. The scripts of a library are out of sight."""
    users = [] if package.is_importable else _users(package)
    if not users or any(each.is_importable for each in users):
        return False
    linked = dict.fromkeys(each for user in users for each in user.dependencies)
    files = [f for each in linked if not names.is_fork(each) for f in each.sources]
    return (
        _makes_state(files, "NewState")
        and not _makes_state(files, "NewThread")
        and not any(map(_has_script_with_coroutines, files))
        and not context.once(_scripts_use_coroutines)
    )


def _users(package: Package) -> list[Package]:
    """Itself, and those that import it at any remove."""
    program = package.program
    if package.name == "main":
        return [package]
    above = sorted(program.once(ImportGraph, program.workspace).above(package.folder))
    files = (file for file in map(program.file, above) if not file.is_test)
    return list(dict.fromkeys([package, *(file.package for file in files)]))


def _makes_state(files: Iterable[File], maker: str) -> bool:
    calls = (call for file in files for call in texts.calls_named(file, maker))
    return any(target_of(call).model.effect == "new_state" for call in calls)


def _has_script_with_coroutines(file: File) -> bool:
    return any(map(scripts.uses_coroutines, texts.strings_with(file, b"coroutine")))


def _scripts_use_coroutines(context: Context) -> bool:
    return any(map(scripts.uses_coroutines, scripts.in_work_tree(context.program.workspace)))
