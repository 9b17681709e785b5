// Package otherstate calls on one state, and pops a new one.
package otherstate

import lua "github.com/yuin/gopher-lua"

func BadPopsTheThread(L *lua.LState, f lua.LValue) { // caller is faulty
	thread, _ := L.NewThread()
	L.CallByParam(lua.P{Fn: f, NRet: 1})
	thread.Pop(1) // want pop-underflow
}

func OkCallsOnTheThread(L *lua.LState, f lua.LValue) { // caller is balanced
	thread, _ := L.NewThread()
	thread.CallByParam(lua.P{Fn: f, NRet: 1})
	thread.Pop(1)
}

func OkMovesTheResult(L *lua.LState, f lua.LValue) {
	thread, _ := L.NewThread()
	L.CallByParam(lua.P{Fn: f, NRet: 1})
	L.XMoveTo(thread, 1)
	thread.Pop(1)
}

func OkGoroutineFillsTheThread(L *lua.LState, script string, done chan error) {
	L.DoString(script)
	thread, _ := L.NewThread()
	go func() { done <- thread.CallByParam(lua.P{Fn: L.GetGlobal("run"), NRet: 1}) }()
	<-done
	thread.Pop(1)
}
