package requests

import lua "github.com/yuin/gopher-lua"

func badRegisteredByAHelperInAnotherFile(L *lua.LState) {
	L.CallByParam(lua.P{Fn: L.GetGlobal("ready"), NRet: 2}) // want nret-too-high
	L.Pop(2)
}

func okCallsTheFaultyHelper(L *lua.LState) { badRegisteredByAHelperInAnotherFile(L) }

func okRegisteredInTwoPlaces(L *lua.LState) {
	L.CallByParam(lua.P{Fn: L.GetGlobal("status"), NRet: 2})
	L.Pop(2)
}

func okOnlyAField(L *lua.LState) {
	L.CallByParam(lua.P{Fn: L.GetGlobal("field"), NRet: 2})
	L.Pop(2)
}

func okOnlyInAComment(L *lua.LState) {
	L.CallByParam(lua.P{Fn: L.GetGlobal("quoted"), NRet: 2})
	L.Pop(2)
}

func okHelperChoosesTheFunction(L *lua.LState, isVerbose bool) {
	openEither(L, isVerbose)
	if isVerbose {
		L.CallByParam(lua.P{Fn: L.GetGlobal("either"), NRet: 2})
		L.Pop(2)
	}
}
