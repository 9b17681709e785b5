package registry

import lua "github.com/yuin/gopher-lua"

func single(L *lua.LState) int {
	L.Push(lua.LTrue)
	return 1
}

func oneOrTwo(L *lua.LState) int {
	if L.OptBool(1, false) {
		L.Push(lua.LNil)
		L.Push(lua.LString("refused"))
		return 2
	}
	L.Push(lua.LTrue)
	return 1
}

func noResult(L *lua.LState) int { return 0 }

func okSometimesTwo(L *lua.LState) {
	L.Register("try", oneOrTwo)
	L.CallByParam(lua.P{Fn: L.GetGlobal("try"), NRet: 2})
	L.Pop(2)
}

func badRegister(L *lua.LState) {
	L.Register("ready", single)
	L.CallByParam(lua.P{Fn: L.GetGlobal("ready"), NRet: 2}) // want nret-too-high
	L.Pop(2)
}

func badCall(L *lua.LState) {
	L.Push(L.NewFunction(noResult))
	L.Call(0, 1) // want nret-too-high
	L.Pop(1)
}

func badPCall(L *lua.LState) {
	L.Push(L.NewClosure(oneOrTwo, lua.LTrue))
	if L.PCall(0, 3, nil) == nil { // want nret-too-high
		L.Pop(3)
	}
}

func badSetField(L *lua.LState) {
	api := L.NewTable()
	L.SetField(api, "ping", L.NewFunction(single))
	L.CallByParam(lua.P{Fn: L.GetField(api, "ping"), NRet: 2}) // want nret-too-high
	L.Pop(2)
}

func badRawSetString(L *lua.LState) {
	api := L.NewTable()
	api.RawSetString("pong", L.NewFunction(single))
	L.CallByParam(lua.P{Fn: api.RawGetString("pong"), NRet: 2}) // want nret-too-high
	L.Pop(2)
}

var fileFuncs = map[string]lua.LGFunction{"exists": single, "open": oneOrTwo}

func okSetFuncs(L *lua.LState) {
	files := L.SetFuncs(L.NewTable(), fileFuncs)
	L.CallByParam(lua.P{Fn: L.GetField(files, "open"), NRet: 2})
	L.Pop(2)
}

func badSetFuncs(L *lua.LState) {
	files := L.SetFuncs(L.NewTable(), fileFuncs)
	L.CallByParam(lua.P{Fn: L.GetField(files, "exists"), NRet: 2}) // want nret-too-high
	L.Pop(2)
}

// A field of another table only shares the name.
func okSameNameElsewhere(L *lua.LState, plugin *lua.LTable) {
	L.CallByParam(lua.P{Fn: L.GetField(plugin, "exists"), NRet: 2})
	L.Pop(2)
}

// The global is the script's; Go registers "exists" only as a field.
func okGlobalIsNotTheField(L *lua.LState) {
	L.CallByParam(lua.P{Fn: L.GetGlobal("exists"), NRet: 2})
	L.Pop(2)
}

func okFallback(L *lua.LState) lua.LValue {
	fn := L.GetGlobal("custom")
	if fn == lua.LNil {
		fn = L.NewFunction(noResult)
	}
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer L.Pop(1)
	return L.Get(-1)
}

func echo(L *lua.LState) int { return L.GetTop() }

func okCountVaries(L *lua.LState) {
	L.CallByParam(lua.P{Fn: L.NewFunction(echo), NRet: 2}, lua.LTrue, lua.LFalse)
	L.Pop(2)
}

func padded(fn lua.LGFunction) lua.LGFunction {
	return func(L *lua.LState) int {
		n := fn(L)
		L.Push(lua.LNil)
		return n + 1
	}
}

func exposePadded(L *lua.LState, name string, fn lua.LGFunction) {
	L.Register(name, padded(fn))
}

func okWrapperAddsAResult(L *lua.LState) {
	exposePadded(L, "checked", single)
	L.CallByParam(lua.P{Fn: L.GetGlobal("checked"), NRet: 2})
	L.Pop(2)
}
