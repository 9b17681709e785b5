package host

import (
	lua "github.com/yuin/gopher-lua"
)

type State = lua.LState

func PushTrue(L *State) {
	L.Push(lua.LTrue)
}
