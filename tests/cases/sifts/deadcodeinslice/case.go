// A slice runs code that a constant or an exit rules out.
package deadcodeinslice

import (
	lua "github.com/yuin/gopher-lua"
	"log"
)

const debug = false

func first(L *lua.LState) int {
	return 0
}

func second(L *lua.LState) int {
	return 0
}

func tracesOnlyInDebug(L *lua.LState) int {
	if !debug {
		return 0
	}
	L.CallByParam(lua.P{Fn: L.GetGlobal("trace")})
	return 0
}

func badNamesTwiceAroundDeadCode(L *lua.LState, verbose bool) {
	L.Register("a", first)
	if debug && verbose {
		log.Print(L.GetGlobal("a"))
	}
	L.Register("a", second) // want duplicate-name
}

func callsAfterAnExit(L *lua.LState) {
	log.Fatal("not yet")
	L.CallByParam(lua.P{Fn: L.GetGlobal("f")})
}
