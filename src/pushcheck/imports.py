"""Imports parts of two dependencies whose `__init__` costs more than most checks take."""

from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType


def submodule(package: str, name: str) -> ModuleType:
    """One module of a package, without running the rest."""
    whole = find_spec(package)
    spec = whole and PathFinder.find_spec(f"{package}.{name}", whole.submodule_search_locations)
    if not (spec and spec.loader):
        raise ModuleNotFoundError(f"No module named '{package}.{name}'")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
