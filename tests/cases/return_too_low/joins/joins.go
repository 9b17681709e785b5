// Package joins holds faults that hide where paths meet.
package joins

import lua "github.com/yuin/gopher-lua"

func badPushesTwoAboveResults(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.GetGlobal("hook"), NRet: 2})
	isEmpty := L.ToBool(1)
	if isEmpty {
		L.Push(lua.LNil)
	}
	if !isEmpty {
		L.Push(lua.LTrue)
		L.Push(L.NewTable())
	}
	return 1 // want return-too-low
}

func writeNothing(L *lua.LState) {}

func writeTrue(L *lua.LState) { L.Push(lua.LTrue) }

type plain struct{}

func (plain) write(L *lua.LState) { writeNothing(L) }

type fancy struct{}

func (fancy) write(L *lua.LState) { writeTrue(L) }

func emit(L *lua.LState, isFancy bool) {
	write := plain{}.write
	if isFancy {
		write = fancy{}.write
	}
	write(L)
}

func badHelperPicksItsWriter(L *lua.LState) int {
	emit(L, L.ToBool(1))
	return 0 // want return-too-low
}

func askForTwo(L *lua.LState) {
	L.CallByParam(lua.P{Fn: L.GetGlobal("hook"), NRet: 2})
}

func badSplitsAHelpersResults(L *lua.LState) int {
	askForTwo(L)
	return 1 // want return-too-low
}

func badCallsAVariableThatIsNil(L *lua.LState) int {
	var unset lua.LValue = lua.LNil
	L.Push(unset)
	L.Push(L.GetGlobal("hook"))
	L.Call(1, 1) // want call-arity
	return 1
}
