// Package failedtest lets Lua scripts report to a Go test.
package failedtest

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func badErrorReturns(L *lua.LState) int {
	t := L.CheckUserData(1).Value.(*testing.T)
	if !L.ToBool(2) {
		t.Error("not true")
		return 1 // want returns-argument
	}
	L.Push(lua.LTrue)
	return 1
}
