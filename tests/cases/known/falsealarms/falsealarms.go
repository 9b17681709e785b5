// Package falsealarms holds correct code that still gets a finding.
package falsealarms

import (
	"net/url"
	"os"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okFirstByteOrItsSlice(L *lua.LState) int {
	s := L.CheckString(1) + " "
	if s[0] == '-' {
		L.Push(lua.LTrue)
	}
	if s[:1] != "-" {
		L.Push(lua.LFalse)
	}
	return 1 // false-alarm return-too-low
}

func fail(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}

func okMethodOrField(L *lua.LState) int {
	u, err := url.Parse(L.CheckString(1))
	if err != nil {
		return fail(L, err)
	}
	L.Push(lua.LString(u.Hostname()))
	if u.Port() != "" {
		L.Push(lua.LString(u.Port()))
	}
	if !strings.Contains(u.Host, ":") {
		return 1 // false-alarm return-too-low
	}
	return 2 // false-alarm return-too-high
}

func okContainsThenLoop(L *lua.LState) int {
	want := L.CheckString(1)
	if !slices.Contains(os.Args, want) {
		return 0
	}
	for i, it := range os.Args {
		if it == want {
			L.Push(lua.LNumber(i))
			break
		}
	}
	return 1 // false-alarm returns-argument
}
