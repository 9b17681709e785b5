// Package misses holds faults that get no finding yet.
package misses

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

// CheckRow pushes nothing, but it is out of sight.
func badShortfallBesideAnUnseenCall(L *lua.LState) int { // is undecided
	row := luakit.CheckRow(L, 1)
	L.Push(lua.LString(row.Name))
	return 2 // miss return-too-high
}
