package libraryresults

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

func okItoaIsNotEmpty(L *lua.LState) int {
	code := ""
	if n := L.CheckInt(1); n > 0 {
		code = strconv.Itoa(n)
	} else {
		L.Push(lua.LNil)
	}
	if code != "" {
		L.Push(lua.LString(code))
	}
	return 1
}
