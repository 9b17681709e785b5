// Package falsealarms holds correct code that still gets a finding.
package falsealarms

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

// Reply takes the state out of the map, and pushes one value.
func okStateInAMapGoesOutOfSight(L *lua.LState) int {
	luakit.Reply(map[string]any{"state": L})
	return 1 // false-alarm return-too-high
}
