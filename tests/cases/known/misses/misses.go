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

// CheckRow pushes nothing, but it is out of sight.
func badShortfallBesideAnUnseenCall(L *lua.LState) int { // is undecided
	row := luakit.CheckRow(L, 1)
	L.Push(lua.LString(row.Name))
	return 2 // miss return-too-high
}
