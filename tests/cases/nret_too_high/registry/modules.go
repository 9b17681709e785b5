package registry

import lua "github.com/yuin/gopher-lua"

const versionName = "api_version"

func apiVersion(L *lua.LState) int {
	L.Push(lua.LNumber(2))
	return 1
}

func apiRange(L *lua.LState) int {
	L.Push(lua.LNumber(1))
	L.Push(lua.LNumber(2))
	return 2
}

func loadAPI(L *lua.LState) int {
	L.Push(L.SetFuncs(L.NewTable(), map[string]lua.LGFunction{"version": apiVersion, "range": apiRange}))
	return 1
}

func badAsksAPreloadedModuleForTwo() (low, high lua.LValue) {
	L := lua.NewState()
	defer L.Close()
	L.PreloadModule("api", loadAPI)
	L.CallByParam(lua.P{Fn: L.GetGlobal("require"), NRet: 1}, lua.LString("api"))
	api := L.Get(-1)
	L.CallByParam(lua.P{Fn: L.GetField(api, "version"), NRet: 2}) // want nret-too-high
	return L.Get(-2), L.Get(-1)
}

func okAsksAPreloadedModuleForTwo() (low, high lua.LValue) {
	L := lua.NewState()
	defer L.Close()
	L.PreloadModule("api", loadAPI)
	L.Push(L.GetGlobal("require"))
	L.Push(lua.LString("api"))
	L.Call(1, 1)
	L.CallByParam(lua.P{Fn: L.GetField(L.Get(-1), "range"), NRet: 2})
	return L.Get(-2), L.Get(-1)
}

func openVersion(L *lua.LState) {
	L.Register(versionName, apiVersion)
}

func badAsksForTwoByAConstant(L *lua.LState) (low, high lua.LValue) {
	L.CallByParam(lua.P{Fn: L.GetGlobal(versionName), NRet: 2}) // want nret-too-high
	defer L.Pop(2)
	return L.Get(-2), L.Get(-1)
}

func badReplacesAConditionalName(L *lua.LState, isOld bool) {
	if isOld {
		L.Register("supported", apiVersion)
	}
	L.Register("supported", apiRange) // want duplicate-name
}
