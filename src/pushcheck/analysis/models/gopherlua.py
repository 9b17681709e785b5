"""GopherLua v1.1.2 and its forks. The tests check each method of a state against the VM."""

from pushcheck.analysis.models.model import Model, each

LUA = "lua"
STATE = "lua.LState"
PARAMETERS = "lua.P"
PARAMETER_FIELDS = ("Fn", "NRet", "Protect", "Handler")
MULT_RET = -1
FIRST_PSEUDO_INDEX = -10000

# In the order of the constants LTNil to LTChannel, each with the Go type of its values.
LUA_TYPES = {
    "nil": "*lua.LNilType",
    "boolean": "lua.LBool",
    "number": "lua.LNumber",
    "string": "lua.LString",
    "function": "*lua.LFunction",
    "userdata": "*lua.LUserData",
    "thread": "*lua.LState",
    "table": "*lua.LTable",
    "channel": "lua.LChannel",
}
_TYPE_CONSTANTS = "Nil Bool Number String Function UserData Thread Table Channel"

KINDS = {
    **dict.fromkeys(["lua.LState", "lua.LTable", "lua.LUserData", "lua.LFunction"], "struct"),
    **dict.fromkeys(["lua.LNilType", "lua.P", "lua.ApiError", "lua.registry"], "struct"),
    "lua.LValue": "interface",
    "lua.LString": "string",
    "lua.LNumber": "float",
    "lua.LBool": "bool",
    "lua.LChannel": "chan",
    "lua.LGFunction": "func",
    "lua.LValueType": "int",
}

# Each with its Go type. LNil has no number.
CONSTANTS: dict[str, tuple[int | None, str]] = {
    "lua.LNil": (None, "lua.LValue"),
    "lua.LTrue": (1, "lua.LBool"),
    "lua.LFalse": (0, "lua.LBool"),
    "lua.MultRet": (MULT_RET, "int"),
    "lua.RegistryIndex": (FIRST_PSEUDO_INDEX, "int"),
    "lua.EnvironIndex": (FIRST_PSEUDO_INDEX - 1, "int"),
    "lua.GlobalsIndex": (FIRST_PSEUDO_INDEX - 2, "int"),
    **{f"lua.LT{name}": (at, "lua.LValueType") for at, name in enumerate(_TYPE_CONSTANTS.split())},
}

_READ_AS = {
    "Bool": ("bool", "boolean"),
    "Channel": ("chan", "channel"),
    "Function": ("*lua.LFunction", "function"),
    "Int": ("int", "number"),
    "Int64": ("int64", "number"),
    "Number": ("lua.LNumber", "number"),
    "String": ("string", "string"),
    "Table": ("*lua.LTable", "table"),
    "Thread": ("*lua.LState", "thread"),
    "UserData": ("*lua.LUserData", "userdata"),
}
_READERS = {
    f"{STATE}.{prefix}{name}": Model(effect, *read_as)
    for prefix, effect in {"Check": "check", "Opt": "optional", "To": "convert"}.items()
    for name, read_as in _READ_AS.items()
    if prefix + name != "OptThread"
}

_STATE_METHODS = {
    **_READERS,
    f"{STATE}.Get": Model("get", "lua.LValue", "any"),
    f"{STATE}.CheckAny": Model("check", "lua.LValue", "any"),
    f"{STATE}.CheckOption": Model("check_option", "int", "string"),
    **each(STATE, "CheckType CheckTypes", "check_type"),
    **each(STATE, "Push", "push"),
    **each(STATE, "Insert", "insert"),
    **each(STATE, "Pop", "pop"),
    **each(STATE, "Remove", "remove"),
    **each(STATE, "Replace", "replace"),
    **each(STATE, "SetTop", "set_top"),
    **each(STATE, "GetTop", "get_top", "int"),
    **each(STATE, "XMoveTo", "move"),
    **each(STATE, "Yield", "suspend", "int"),
    **each(STATE, "Close", "close"),
    **each(STATE, "RaiseError Error ArgError TypeError Panic", "exit"),
    **each(STATE, "Call", "call"),
    **each(STATE, "PCall", "protected_call", "error"),
    **each(STATE, "CallByParam", "call_by_param", "error"),
    **each(STATE, "DoString DoFile GPCall", "run_chunk", "error"),
    **each(STATE, "NewThread", "new_state", "*lua.LState"),
    **each(STATE, "NewFunction NewClosure", "wrap_function", "*lua.LFunction"),
    **each(STATE, "NewTable CreateTable", "create", "*lua.LTable"),
    **each(STATE, "NewUserData", "create", "*lua.LUserData"),
    **each(STATE, "NewFunctionFromProto", "create", "*lua.LFunction"),
    **each(STATE, "Load LoadFile LoadString", "value_or_error", "*lua.LFunction"),
    **each(STATE, "NewTypeMetatable", "get_metatable", "*lua.LTable"),
    **each(STATE, "GetTypeMetatable", "get_metatable", "lua.LValue"),
    **each(STATE, "GetGlobal", "get_global", "lua.LValue"),
    **each(STATE, "SetGlobal", "set_global"),
    **each(STATE, "Register", "register"),
    **each(STATE, "PreloadModule", "preload"),
    **each(STATE, "RegisterModule", "register_module", "lua.LValue"),
    **each(STATE, "SetFuncs", "set_functions", "*lua.LTable"),
    # The table is their first argument.
    **each(STATE, "GetField GetTable RawGet RawGetInt", "get_entry", "lua.LValue"),
    **each(STATE, "SetField SetTable RawSet RawSetInt", "set_entry"),
    **each(STATE, "ForEach", "for_each"),
    **each(STATE, "ObjLen", "table_size", "int"),
    **each(STATE, "GetMetaField GetMetatable GetFEnv", "lua_value", "lua.LValue"),
    **each(STATE, "CallMeta FindTable ToStringMeta Next", "pure", "lua.LValue"),
    **each(STATE, "Concat Status String Where", "pure", "string"),
    **each(STATE, "Equal LessThan RawEqual IsClosed", "pure", "bool"),
    **each(STATE, "Context", "pure", "context.Context"),
    **each(STATE, "GetInfo GetLocal GetStack GetUpvalue OpenLibs RemoveCallerFrame Type"),
    **each(STATE, "RemoveContext Resume SetContext SetFEnv SetLocal SetMetatable SetMx SetUpvalue"),
}

_TABLE = "lua.LTable"
_OPENERS = "Base Package Table Io Os String Math Debug Channel Coroutine"

MODELS = {
    **_STATE_METHODS,
    **each(_TABLE, "RawGet RawGetH RawGetInt RawGetString", "get_entry", "lua.LValue"),
    **each(_TABLE, "RawSet RawSetH RawSetInt RawSetString", "set_entry"),
    **each(_TABLE, "Insert Append", "resize"),
    **each(_TABLE, "Remove", "resize", "lua.LValue"),
    **each(_TABLE, "ForEach", "for_each"),
    **each(_TABLE, "Len MaxN", "table_size", "int"),
    **each(_TABLE, "Next", "pure", "lua.LValue"),
    **each("lua.LValue", "Type", "type_of", "lua.LValueType"),
    **each("lua.LValue", "String", "pure", "string"),
    **each(LUA, "NewState", "new_state", "*lua.LState"),
    **each(LUA, "UpvalueIndex", "pseudo_index", "int"),
    **each(LUA, "LVAsBool", "is_true", "bool"),
    **each(LUA, "LVIsFalse", "is_false", "bool"),
    **each(LUA, "LVCanConvToString", "ask", "bool"),
    **each(LUA, "LVAsString", "pure", "string"),
    **each(LUA, "LVAsNumber", "pure", "lua.LNumber"),
    **each(LUA, " ".join(f"Open{name}" for name in _OPENERS.split()), "open_library", "int"),
    # Only a fork's own code can get at the registers.
    **each("lua.registry", "Top Push Pop SetTop Insert Set CopyRange FillNil", "internal"),
}

# If their first argument is a *LTable, they dereference it.
_ON_A_TABLE = "RawGet RawGetInt RawSet RawSetInt ForEach Next GetField GetTable SetField SetTable"
TAKE_A_TABLE = frozenset(f"{STATE}.{name}" for name in _ON_A_TABLE.split())
# Each gives the text of a Lua string.
AS_TEXT = ("lua.LValue.String", "lua.LString.String", "lua.LVAsString")
