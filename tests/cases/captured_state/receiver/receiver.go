package main

import (
	lua "github.com/yuin/gopher-lua"
)

type API struct{ L *lua.LState }

func (a *API) fail(msg string) { a.L.Push(lua.LNil); a.L.Push(lua.LString(msg)) }

func (a *API) open(L *lua.LState) int { // is undecided
	if L.CheckString(1) == "secret" {
		a.fail("denied") // miss return-too-low
	}
	L.Push(lua.LTrue)
	return 1
}

func main() {
	a := &API{lua.NewState()}
	a.L.Register("open", a.open)
	a.L.DoString(`print(open("secret"))`)
}
