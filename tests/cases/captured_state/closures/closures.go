// Package closures covers callbacks that use the state of the function around them.
package closures

import (
	"log"

	lua "github.com/yuin/gopher-lua"
)

func badCapturedRead(L *lua.LState) {
	L.Register("log", func(co *lua.LState) int {
		log.Print(L.CheckString(1)) // want captured-state
		log.Print(L.CheckString(2))
		return 0
	})
}

// Tables and globals are shared by all threads.
func okCapturedForGlobals(L *lua.LState) {
	L.Register("config", func(co *lua.LState) int {
		table := L.NewTable()
		L.SetField(table, "name", L.GetGlobal("name"))
		co.Push(table)
		return 1
	})
}

func pushName(L *lua.LState) { L.Push(lua.LString("name")) }

func badCapturedThroughHelper(L *lua.LState) {
	L.Register("name", func(*lua.LState) int {
		pushName(L) // want captured-state
		return 1
	})
}

type engine struct {
	vm      *lua.LState
	sandbox *lua.LState
}

func (e *engine) badStateInField(L *lua.LState) int {
	e.vm.Push(lua.LTrue) // want captured-state
	return 1
}

// A second interpreter is used on purpose, and left as it was found.
func (e *engine) okOtherInterpreter(L *lua.LState) int {
	e.sandbox.Push(e.sandbox.GetGlobal("main"))
	e.sandbox.Call(0, 1)
	text := e.sandbox.ToString(-1)
	e.sandbox.Pop(1)
	L.Push(lua.LString(text))
	return 1
}

func (e *engine) okRemembersItsState(L *lua.LState) int {
	e.vm = L
	e.vm.Push(lua.LTrue)
	return 1
}

var shared = lua.NewState()

func badGlobalState(L *lua.LState) int {
	shared.Push(lua.LTrue) // want captured-state
	return 1
}

func badIteratorUsesCreator(L *lua.LState) int {
	L.Push(L.NewFunction(func(co *lua.LState) int {
		L.Push(lua.LTrue) // want captured-state
		return 1
	}))
	return 1
}

func okCallsOnTheMainState(main *lua.LState) {
	main.Register("emit", func(L *lua.LState) int {
		err := main.CallByParam(lua.P{Fn: L.CheckFunction(1), Protect: true})
		L.Push(lua.LBool(err == nil))
		return 1
	})
}
