"""All the models together."""

from pushcheck.analysis.models import companions, gopherlua, standard
from pushcheck.analysis.models.model import Model
from pushcheck.go.program import Libraries

MODELS = gopherlua.MODELS | companions.MODELS | standard.MODELS

LIBRARIES = Libraries(
    origins=companions.ORIGINS,
    kinds=gopherlua.KINDS | companions.KINDS | standard.KINDS,
    results={name: model.result for name, model in MODELS.items()}
    | {name: of for name, (_, of) in gopherlua.CONSTANTS.items()},
    embedded=companions.EMBEDDED,
    forked=gopherlua.LUA,
    marker=("LState", "GetTop"),
)

_PURE, _HARMLESS, _DERIVED = Model(), Model("harmless"), Model("derived")


def model_of(origin: str, name: str) -> Model | None:
    """The standard library knows nothing of Lua, whatever else it does."""
    if found := MODELS.get(f"{origin}.{name}"):
        return found
    if "." in origin.partition("/")[0] or "lua" in origin:
        return None
    if origin in standard.DERIVING_PACKAGES:
        return _DERIVED
    return _PURE if origin in standard.PURE_PACKAGES and "." not in name else _HARMLESS


def with_effect(*effects: str) -> frozenset[str]:
    """The last names of what GopherLua has with any of these effects."""
    models = gopherlua.MODELS.items()
    return frozenset(name.rpartition(".")[2] for name, model in models if model.effect in effects)


CALLS_LUA = ("call", "protected_call", "call_by_param", "run_chunk")
READS = ("get", "check", "check_option", "check_type", "optional", "convert", "get_top")
MOVES = ("push", "insert", "pop", "remove", "replace", "set_top", "move", "suspend", *CALLS_LUA)
REGISTERS = (
    "set_global",
    "register",
    "preload",
    "register_module",
    "set_functions",
    "wrap_function",
)
