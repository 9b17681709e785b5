package yields

import (
	"log"
	"os"

	lua "github.com/yuin/gopher-lua"
)

func okYieldKept(L *lua.LState) int {
	n := L.Yield(lua.LTrue)
	log.Print("suspending")
	return n
}

func okYieldThenMinusOne(L *lua.LState) int {
	L.Yield(lua.LTrue)
	return -1
}

func okYieldsByHand(L *lua.LState) int {
	L.SetTop(0)
	L.Push(lua.LTrue)
	return -1
}

func suspend(L *lua.LState, reason string) int { return L.Yield(lua.LString(reason)) }

func okYieldInHelper(L *lua.LState) int { return suspend(L, "sleep") }

func badYieldInHelper(L *lua.LState) int {
	suspend(L, "sleep") // want yield-not-returned
	return 0
}

func badYieldOnOneBranch(L *lua.LState) int {
	if L.ToBool(1) {
		L.Yield() // want yield-not-returned
	}
	L.Push(lua.LTrue)
	return 1
}

func okYieldOrReturn(L *lua.LState) int {
	if L.Parent != nil {
		return L.Yield()
	}
	L.Push(lua.LFalse)
	return 1
}

const failed = -1

func badErrorCode(L *lua.LState) int {
	if os.Remove(L.CheckString(1)) != nil {
		return failed // want negative-return
	}
	return 0
}

func okErrorCodeAfterRaise(L *lua.LState) int {
	if err := os.Remove(L.CheckString(1)); err != nil {
		L.RaiseError("%v", err)
		return failed
	}
	return 0
}

func badErrorCodeInVariable(L *lua.LState) int {
	n := -1
	if L.ToBool(1) {
		L.Push(lua.LTrue)
		n = 1
	}
	return n // want negative-return
}
