package stateinmap

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

// Reply takes the state out of the map, and pushes one value.
func okStateInAMapGoesOutOfSight(L *lua.LState) int { // is undecided
	luakit.Reply(map[string]any{"state": L})
	return 1
}
