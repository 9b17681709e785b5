package stateinmap

import (
	"sync"

	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

// Reply takes the state out of the map, and pushes one value.
func okStateInAMapGoesOutOfSight(L *lua.LState) int { // is undecided
	luakit.Reply(map[string]any{"state": L})
	return 1
}

func pushesOnWhatASharedMapGives(L *lua.LState) int { // is undecided
	var states sync.Map
	states.Store("main", L)
	found, _ := states.Load("main")
	found.(*lua.LState).Push(lua.LTrue)
	return 0
}
