// Package turns has loops whose number of turns is easy to get wrong.
package turns

import lua "github.com/yuin/gopher-lua"

func okDoubles(L *lua.LState) int { // is undecided
	for size := 1; size < 2; size *= 2 {
		L.Push(lua.LNumber(size))
	}
	return 1
}

var rows []string

func okCountsInASecondLoop(L *lua.LState) int {
	wanted, count := L.ToBool(1), 0
	for _, row := range rows {
		if wanted {
			L.Push(lua.LString(row))
		}
	}
	for range rows {
		if wanted {
			count++
		}
	}
	return count
}

func okWrapsAround(L *lua.LState) int { // is undecided
	L.CallByParam(lua.P{Fn: L.GetGlobal("before"), NRet: 1})
	for at := uint8(255); at != 0; at++ {
		L.Push(lua.LNumber(at))
	}
	return 1
}
