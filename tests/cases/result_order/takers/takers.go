// Package takers reads one result where it means another.
package takers

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

func take(L *lua.LState) lua.LValue {
	defer L.Pop(1)
	return L.Get(-1)
}

func BadTakesWhatItHasRead(L *lua.LState) bool {
	L.CallByParam(lua.P{Fn: L.GetGlobal("check"), NRet: 2})
	valid := L.ToBool(-1)
	fmt.Println(take(L)) // want result-order
	L.Pop(1)
	return valid
}

func BadPrintsTheLastOfMany(L *lua.LState, names []string) {
	L.CallByParam(lua.P{Fn: L.GetGlobal("values"), NRet: len(names)})
	for _, name := range names {
		fmt.Println(name, L.Get(-1)) // want result-order
	}
	L.Pop(len(names))
}

func BadInAnOuterLoop(L *lua.LState, rows [][]string) {
	for _, names := range rows {
		L.CallByParam(lua.P{Fn: L.GetGlobal("values"), NRet: len(names)})
		for _, name := range names {
			fmt.Println(name, L.Get(-1)) // want result-order
		}
		L.Pop(len(names))
	}
}
