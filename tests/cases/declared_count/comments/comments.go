package comments

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func refuse(L *lua.LState) int {
	L.Push(lua.LNil)
	L.Push(lua.LString("refused"))
	return 2
}

// okDocumented has its declaration below other comment lines.
//
//pushcheck:returns 0|2
func okDocumented(L *lua.LState) int {
	if L.ToBool(1) {
		return refuse(L)
	}
	return 0
}

//pushcheck:returns 0|1
func badThroughHelper(L *lua.LState) int {
	if L.ToBool(1) {
		return refuse(L) // want declared-count
	}
	return 0
}

//pushcheck:returns 1
func badEarlyZero(L *lua.LState) int {
	if L.GetTop() == 0 {
		return 0 // want declared-count
	}
	L.Push(lua.LTrue)
	return 1
}

//pushcheck:returns 1
func okZeroAfterRaise(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.RaiseError("value expected")
		return 0
	}
	L.Push(lua.LTrue)
	return 1
}

//pushcheck:returns 1|2
func badCounterReachesThree(L *lua.LState) int {
	n := 1
	L.Push(lua.LTrue)
	if L.ToBool(1) {
		n += refuse(L)
	}
	return n // want declared-count
}

//pushcheck:returns 1
func badAnyNumber(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for _, word := range words {
		L.Push(lua.LString(word))
	}
	return len(words) // want declared-count
}

// The declaration is about the outer function only.
//
//pushcheck:returns 1
func okInnerLiteral(L *lua.LState) int {
	L.Push(L.NewFunction(func(L *lua.LState) int { return 0 }))
	return 1
}

var declared = map[string]lua.LGFunction{
	//pushcheck:returns 1
	"bad": func(L *lua.LState) int {
		return 0 // want declared-count
	},
	//pushcheck:returns 0
	"ok": func(L *lua.LState) int {
		return 0
	},
}
