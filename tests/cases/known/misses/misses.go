// Package misses holds faults that get no finding yet.
package misses

import (
	"fmt"
	"os"

	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

// The script cannot tell the error's text from a host name.
func badFailureTextFromSprintf(L *lua.LState) int {
	name, err := os.Hostname()
	if err != nil {
		L.Push(lua.LString(fmt.Sprintf("%v", err))) // miss error-as-result
		return 1
	}
	L.Push(lua.LString(name))
	return 1
}

// ToTable gives a nil pointer for anything but a table, and GetField dereferences it.
func badNilTableGivenToGetField(L *lua.LState) int {
	options := L.ToTable(1)
	L.Push(L.GetField(options, "name")) // miss unchecked-value
	return 1
}

// CheckRow pushes nothing, but it is out of sight.
func badShortfallBesideAnUnseenCall(L *lua.LState) int { // is undecided
	row := luakit.CheckRow(L, 1)
	L.Push(lua.LString(row.Name))
	return 2 // miss return-too-high
}

// Index 1 is the argument of the callback below, not the call's result.
func badReadsFromTheBottom(L *lua.LState, fn lua.LValue) lua.LValue {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	result := L.Get(1) // miss read-missing-result
	L.Pop(1)
	return result
}

func apply(L *lua.LState) int {
	L.Push(badReadsFromTheBottom(L, L.CheckFunction(1)))
	return 1
}
