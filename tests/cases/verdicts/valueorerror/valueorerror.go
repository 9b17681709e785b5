package valueorerror

import (
	"example.org/links"
	lua "github.com/yuin/gopher-lua"
)

func okValueOrError(L *lua.LState) int { // is undecided
	u, err := links.Parse(L.CheckString(1))
	if u != nil {
		L.Push(lua.LString(u.Host))
	}
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	return 1
}
