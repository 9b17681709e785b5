"""What a call calls, as far as names and types tell."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from pushcheck.analysis.models.catalog import MODELS, model_of
from pushcheck.analysis.models.gopherlua import LUA, STATE
from pushcheck.analysis.models.model import Model
from pushcheck.analysis.states import Path, is_state
from pushcheck.go import inference, names, types
from pushcheck.go.ir import Call
from pushcheck.go.program import Package
from pushcheck.go.scope import Foreign, Function

type Kind = Literal[
    "model",
    "functions",  # in sight: one, or a twin for each set of build tags
    "value",  # a function value
    "interface",
    "unseen",
]


class Target(NamedTuple):
    kind: Kind
    path: Path = ()  # from the operand to the receiver, or to the function value
    name: str = ""  # `origin.Name` or `origin.Type.Name`, if it is out of sight
    model: Model = Model("")
    functions: tuple[Function, ...] = ()

    @property
    def is_of_state(self) -> bool:
        return self.name.startswith(_STATE_PREFIX) and self.kind == "model"


_STATE_PREFIX = f"{STATE}."
_OF_INTERFACES = {"Error": Model("error_text", "string"), "Len": Model("size", "int")}
_VALUE, _UNSEEN = Target("value"), Target("unseen")


def target_of(call: Call) -> Target:
    target: Target | None = call.target
    if target is None:
        target = call.target = _resolve(call)
    return target


def of_state_method(name: str) -> Target | None:
    return _foreign(LUA, f"LState.{name}") if _STATE_PREFIX + name in MODELS else None


def _resolve(call: Call) -> Target:
    if call.operand:
        return _method(call)
    callee = call.callee
    if isinstance(callee, Foreign):
        return _foreign(*callee)
    if isinstance(callee, Function) and not callee.is_literal:
        return Target("functions", functions=(callee,)) if callee.body else _UNSEEN
    if callee is None and call.name:
        twins = names.entities(inference.callee_of(*call.site), call.site.scope)
        found = tuple(each for each in twins if isinstance(each, Function) and each.body)
        return Target("functions", functions=found) if found else _UNSEEN
    return _VALUE


@lru_cache(maxsize=4096)
def _foreign(origin: str, name: str, path: Path = ()) -> Target:
    model = model_of(origin, name)
    qualified = f"{origin}.{name}"
    return Target("model", path, qualified, model) if model else Target("unseen", path, qualified)


@cache
def _modelled_method(origin: str, owner: str, name: str) -> Target | None:
    """A short cut: most calls are of a few methods."""
    target = _foreign(origin, f"{owner}.{name}")
    return target if target.name in MODELS else None


def _by_interface(call: Call) -> Target | None:
    """A method out of sight that has the signature of `error` or of `sort.Interface`."""
    model = None if call.arguments or call.is_statement else _OF_INTERFACES.get(call.name)
    return Target("model", model=model) if model else None


def _added_by_fork(package: Package, name: str) -> Model | None:
    """A method of a state, if the package imports a fork that is known to have it."""
    paths = {each.path for file in package.files for _, each in file.imports}
    return next(filter(None, (MODELS.get(f"{path}.LState.{name}") for path in sorted(paths))), None)


def _method(call: Call) -> Target:
    of = call.receiver_type
    if of and not of.is_in_sight and (known := _modelled_method(of.origin, of.name, call.name)):
        return known
    member = call.member
    if member is None:
        return _by_interface(call) or _UNSEEN
    path, owner = member.path, member.owner
    if member.methods:
        return Target("functions", path, functions=member.methods)
    if member.field:
        return Target("value", (*path, call.name))
    target = _foreign(owner.origin, f"{owner.name}.{call.name}", path)
    if target.name in MODELS:
        return target
    file = call.site.scope.file
    if is_state(owner) and (added := file.program.once(_added_by_fork, file.package, call.name)):
        return target._replace(kind="model", model=added)
    if not owner.is_in_sight and (common := _by_interface(call)):
        return common._replace(path=path)
    if types.kind_of(types.underlying(owner)) == "interface" and owner.is_in_sight:
        return Target("interface", path)
    if owner.origin == LUA and owner.name != "LState":
        # A method of a Lua value. What gets a state, as its field GFunction does, may push.
        given = map(call.argument_type, range(len(call.arguments)))
        return target if any(map(is_state, given)) else target._replace(kind="model", model=Model())
    return target if owner.origin else Target("unseen", path)
