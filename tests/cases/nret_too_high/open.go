package requests

import lua "github.com/yuin/gopher-lua"

func one(L *lua.LState) int {
	L.Push(lua.LTrue)
	return 1
}

func two(L *lua.LState) int {
	L.Push(lua.LTrue)
	L.Push(lua.LTrue)
	return 2
}

func expose(L *lua.LState, name string, fn lua.LGFunction) { L.SetGlobal(name, L.NewFunction(fn)) }

func Open(L *lua.LState, api *lua.LTable) {
	expose(L, "ready", one)
	L.Register("status", one)
	L.SetField(api, "field", L.NewFunction(one))
	// L.Register("quoted", one)
}

func OpenVerbose(L *lua.LState) { L.Register("status", two) }

func openEither(L *lua.LState, isVerbose bool) {
	if isVerbose {
		L.Register("either", two)
	} else {
		L.Register("either", one)
	}
}
