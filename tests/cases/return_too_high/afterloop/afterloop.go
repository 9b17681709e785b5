// Package afterloop moves the top slot after a loop that may have pushed nothing.
package afterloop

import lua "github.com/yuin/gopher-lua"

func pushRows(L *lua.LState, rows <-chan string) (count int) {
	for {
		row, ok := <-rows
		if !ok {
			return count
		}
		L.Push(lua.LString(row))
		count++
	}
}

var rows chan string

func badRemovesTheLastRow(L *lua.LState) int {
	count := pushRows(L, rows)
	L.Remove(-1)
	return count // want return-too-high
}

func okRemovesTheLastRowIfThereIsOne(L *lua.LState) int {
	count := pushRows(L, rows)
	if count == 0 {
		return 0
	}
	L.Remove(-1)
	return count - 1
}

func badInsertsWithoutCounting(L *lua.LState) int {
	count := pushRows(L, rows)
	L.Insert(lua.LTrue, -1)
	return count // want return-too-low
}

func badYieldsThoughThereMayBeNoRow(L *lua.LState) int {
	pushRows(L, rows)
	return -1 // want negative-return
}

// With no row the count is -1, which the VM takes for a yield.
func badSkipsTheFirstAnswer(L *lua.LState) int { // is assumed
	count := 0
	for {
		if _, ok := <-rows; !ok {
			return count - 1
		}
		L.CallByParam(lua.P{Fn: L.GetGlobal("answer"), NRet: 1})
		count++
	}
}
