package resetafterloop

import lua "github.com/yuin/gopher-lua"

// Each turn reads and pops its second result, so the first ones pile up until the reset.
func BadLeavesOneOfTwo(L *lua.LState, rows []string) (kept []lua.LValue) {
	defer L.SetTop(L.GetTop())
	for _, row := range rows {
		L.CallByParam(lua.P{Fn: L.GetGlobal("parse"), NRet: 2}, lua.LString(row)) // want result-not-popped
		kept = append(kept, L.Get(-1))
		L.Pop(1)
	}
	return kept
}

func BadLeavesAMarkerAndAResult(L *lua.LState, rows []string) (kept []lua.LValue) {
	defer L.SetTop(L.GetTop())
	for _, row := range rows {
		L.Push(lua.LString(row)) // want result-not-popped
		L.CallByParam(lua.P{Fn: L.GetGlobal("parse"), NRet: 1})
		kept = append(kept, L.Get(-1))
	}
	return kept
}

func OkGathersArgumentsFromCalls(L *lua.LState, rows []string) {
	defer L.SetTop(L.GetTop())
	L.Push(L.GetGlobal("report"))
	for _, row := range rows {
		L.Push(lua.LString(row))
		L.CallByParam(lua.P{Fn: L.GetGlobal("parse"), NRet: 1})
	}
	L.Call(2*len(rows), 0)
}

func BadSkipsACallThatItHasPrepared(L *lua.LState, rows []string) {
	defer L.SetTop(L.GetTop())
	for _, row := range rows {
		L.Push(L.GetGlobal("parse")) // want result-not-popped
		if row == "" {
			continue
		}
		L.Call(0, 0)
	}
}

func OkGathersGlobalsAsArguments(L *lua.LState, names []string) {
	defer L.SetTop(L.GetTop())
	L.Push(L.GetGlobal("report"))
	for range names {
		L.Push(L.GetGlobal("handler"))
	}
	L.Call(len(names), 0)
}
