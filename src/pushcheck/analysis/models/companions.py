"""Libraries that are often used with GopherLua. Unless it says otherwise, none moves a stack."""

from pushcheck.analysis.models.model import each

ORIGINS = {
    **dict.fromkeys(["layeh.com/gopher-luar", "github.com/layeh/gopher-luar"], "luar"),
    **dict.fromkeys(["layeh.com/gopher-json", "github.com/layeh/gopher-json"], "luajson"),
    "github.com/alicebob/gopher-json": "luajson",
}
KINDS = {"luar.LState": "struct"}
EMBEDDED = {"luar.LState": "*lua.LState"}

_MAPPER = "github.com/yuin/gluamapper"
_LIBS = "github.com/vadv/gopher-lua-libs"

MODELS = {
    **each("luar", "New", "wrap_value", "lua.LValue"),
    **each("luar", "NewType", "lua_value", "lua.LValue"),
    **each("luar", "MT GetConfig"),
    **each("luajson", "Decode", "pure", "lua.LValue"),
    **each("luajson", "DecodeValue", "lua_value", "lua.LValue"),
    **each("luajson", "Encode Preload"),
    **each("luajson", "Loader", "open_library", "int"),
    **each(_MAPPER, "ToGoValue NewMapper"),
    **each(_MAPPER, "Map", "harmless", "error"),
    **each(_LIBS, "Preload"),
    **each(f"{_LIBS}/json", "ValueDecode", "pure", "lua.LValue"),
    **each(f"{_LIBS}/json", "ValueEncode Preload"),
    **each(f"{_LIBS}/json", "Loader", "open_library", "int"),
    **each("github.com/yuin/gluare", "Loader", "open_library", "int"),
}
