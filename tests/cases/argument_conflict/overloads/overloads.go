// Package overloads lets one argument stand in for another that is left out.
package overloads

import lua "github.com/yuin/gopher-lua"

func okRange(L *lua.LState) int {
	from, to := 0, L.CheckInt(1)
	if L.GetTop() == 2 {
		from, to = L.CheckInt(1), L.CheckInt(2)
	}
	L.Push(lua.LNumber(to - from))
	return 1
}

func okSquareByDefault(L *lua.LState) int {
	width := L.CheckInt(1)
	height := L.CheckInt(1)
	if L.GetTop() == 2 {
		height = L.CheckInt(2)
	}
	L.Push(lua.LNumber(width * height))
	return 1
}

func badAlwaysSquare(L *lua.LState) int {
	width := L.CheckInt(1)
	height := L.CheckInt(1) // want argument-conflict
	depth := L.CheckInt(3)
	L.Push(lua.LNumber(width * height * depth))
	return 1
}
