"""Libraries that are often used with GopherLua. Unless it says otherwise, none moves a stack."""

from pushcheck.analysis.models.model import Model, each

ORIGINS = {
    **dict.fromkeys(["layeh.com/gopher-luar", "github.com/layeh/gopher-luar"], "luar"),
    **dict.fromkeys(["layeh.com/gopher-json", "github.com/layeh/gopher-json"], "luajson"),
    **{f"github.com/{owner}/gopher-json": "luajson" for owner in ("alicebob", "inbucket")},
}
KINDS = {"luar.LState": "struct"}
EMBEDDED = {"luar.LState": "*lua.LState"}

_MAPPER = "github.com/yuin/gluamapper"
_HTTP = "github.com/cjoudrey/gluahttp"
_LIBS = "github.com/vadv/gopher-lua-libs"
_LIBS_MODULES = (
    "argparse aws/cloudwatch base64 bit cert_util chef cmd crypto db filepath goos hex http "
    "http/client http/server http/util humanize inspect ioutil json log pb plugin pprof "
    "prometheus/client regexp runtime shellescape stats storage strings tac tcp telegram template "
    "time xmlpath yaml zabbix"
)
_CRYPTO = "github.com/tengattack/gluacrypto"
_XMLPATH = "github.com/ailncode/gluaxmlpath"
_PRELOADED = (_CRYPTO, _XMLPATH, "github.com/tengattack/gluasql", "github.com/teejaded/gluasocket")
_BLOBSTASH = "a4.io/blobstash/pkg/apps/luautil"
_GLUA64 = "github.com/PeerDB-io/glua64"
_USER_DATA = f"{_GLUA64}.UserDataType"
_WIPPY = "github.com/wippyai/go-lua"  # a fork: these are the functions and methods that it adds
_IN_LIBS = [f"{_LIBS}/{name}" for name in _LIBS_MODULES.split()]
# Each has a `Loader` that pushes its module and returns 1.
_LOADED = (
    *("luajson", f"{_HTTP}.httpModule", "github.com/cjoudrey/gluaurl"),
    *("github.com/yuin/gluare", "github.com/otm/gluash", *_IN_LIBS),
    *(f"{_CRYPTO}/crypto", _XMLPATH, "github.com/kohkimakimoto/gluafs"),
    *(f"github.com/PeerDB-io/glua{name}" for name in ("bit32", "json", "msgpack", "utf8")),
)

MODELS = {
    **each("luar", "New", "wrap_value", "lua.LValue"),
    **each("luar", "NewType", "lua_value", "lua.LValue"),
    **each("luar", "MT GetConfig"),
    **each("luajson", "Decode", "pure", "lua.LValue"),
    **each("luajson", "DecodeValue", "lua_value", "lua.LValue"),
    **each("luajson", "Encode", "pure", "slice"),
    **each(_MAPPER, "ToGoValue"),
    **each(_MAPPER, "NewMapper", "pure", f"*{_MAPPER}.Mapper"),
    **each(_MAPPER, "Map Mapper.Map", "harmless", "error"),
    **each(_HTTP, "NewHttpModule NewHttpModuleWithDo", "harmless", f"*{_HTTP}.httpModule"),
    **each(f"{_LIBS}/json", "ValueDecode", "pure", "lua.LValue"),
    **each(f"{_LIBS}/json", "ValueEncode", "pure", "slice"),
    **each(f"{_LIBS}/plugin", "PreloadAll"),
    **each(_BLOBSTASH, "FromJSON InterfaceToLValue", "lua_value", "lua.LValue"),
    **each(_BLOBSTASH, "AddToPath TableToMap TableToSlice ToJSON"),
    **each(_GLUA64, "I64 U64", "pure", _USER_DATA),
    **each(_GLUA64, "Loader", "pure", "int"),
    **each(_USER_DATA, "New", "create", "*lua.LUserData"),
    **each(_USER_DATA, "NewMetatable", "pure", "*lua.LTable"),
    **each(_USER_DATA, "Metatable", "lua_value", "lua.LValue"),
    f"{_USER_DATA}.Check": Model("check_for", "*lua.LUserData", "userdata"),
    f"{_USER_DATA}.StartMethod": Model("check_for", "", "userdata"),
    f"{_USER_DATA}.StartIndex": Model("check_for", "", "userdata"),
    **each(_WIPPY, "NewLuaError WrapErrorWithLua", "pure", "*lua.Error"),
    **each(f"{_WIPPY}.LState", "LoadProto", "create", "*lua.LFunction"),
    **each(f"{_WIPPY}.LState", "NewThreadWithContext", "new_state", "*lua.LState"),
    **each(_WIPPY, "OpenErrors RegisterErrorMetatable SetErrorMetatable"),
    **{f"{owner}.Preload": Model() for owner in ("luajson", _LIBS, *_IN_LIBS, *_PRELOADED)},
    **{f"{owner}.Loader": Model("open_library", "int") for owner in _LOADED},
}
