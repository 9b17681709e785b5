package crossed

import lua "github.com/yuin/gopher-lua"

func luaEncode(L *lua.LState) int { return 0 }
func luaDecode(L *lua.LState) int { return 0 }
func get(L *lua.LState) int       { return 0 }
func getAll(L *lua.LState) int    { return 0 }
func lock(L *lua.LState) int      { return 0 }
func unlock(L *lua.LState) int    { return 0 }

// Two functions use this map, and it is reported once.
var badShared = map[string]lua.LGFunction{
	"decode": luaEncode, // want crossed-names
	"get":    get,
	"encode": luaDecode,
}

func OpenGlobal(L *lua.LState) { L.RegisterModule("codec", badShared) }

func OpenTable(L *lua.LState, api *lua.LTable) { L.SetFuncs(api, badShared) }

var badLongerName = map[string]func(*lua.LState) int{
	"get":     getAll, // want crossed-names
	"get_all": get,
}

var okLongerName = map[string]lua.LGFunction{"get": get, "get_all": getAll}

var okAliases = map[string]lua.LGFunction{"lock": lock, "unlock": unlock, "release": unlock}

var okOnlyOneDiffers = map[string]lua.LGFunction{"encode": luaDecode, "decode": luaDecode}

var okPartOfAWord = map[string]lua.LGFunction{"lock": unlock, "un": lock}

var encode, decode = "e", "d"

var okNotFunctions = map[string]string{"encode": decode, "decode": encode}

type Door struct{}

func (d *Door) Open(L *lua.LState) int  { return 0 }
func (d *Door) Close(L *lua.LState) int { return 0 }

const closeName = "close"

func (d *Door) badMethods(L *lua.LState) map[string]*lua.LFunction {
	return map[string]*lua.LFunction{
		"open":    L.NewFunction(d.Close), // want crossed-names
		closeName: L.NewFunction(d.Open),
	}
}

func badOneByOne(L *lua.LState) {
	L.Register("lock", unlock) // want crossed-names
	L.Register("unlock", lock)
}

func okCallsTheFaultyHelper(L *lua.LState) { badOneByOne(L) }

func expose(L *lua.LState, api *lua.LTable, name string, fn lua.LGFunction) {
	L.SetField(api, name, L.NewFunction(fn))
}

func badThroughAHelper(L *lua.LState, api *lua.LTable) {
	expose(L, api, "encode", luaDecode) // want crossed-names
	expose(L, api, "decode", luaEncode)
}

func okTwoTables(L *lua.LState, reader, writer *lua.LTable) {
	expose(L, reader, "encode", luaDecode)
	expose(L, writer, "decode", luaEncode)
}
