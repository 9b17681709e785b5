package joinederrors

import (
	"errors"
	"os"

	lua "github.com/yuin/gopher-lua"
)

func okJoinOfTwoCalls(L *lua.LState) int {
	first, second := os.Remove(L.CheckString(1)), os.Remove(L.CheckString(2))
	if first == nil && second == nil {
		L.Push(lua.LTrue)
	}
	if err := errors.Join(first, second); err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	return 1
}
