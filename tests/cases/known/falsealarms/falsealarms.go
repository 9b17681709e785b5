// Package falsealarms holds correct code that still gets a finding.
package falsealarms

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The prefix is not known to tell the first byte.
func okPrefixOrFirstByte(L *lua.LState) int {
	text := L.CheckString(1) + " "
	if strings.HasPrefix(text, "-") {
		L.Push(lua.LTrue)
	}
	if text[0] != '-' {
		L.Push(lua.LFalse)
	}
	return 1 // false-alarm return-too-low
}
