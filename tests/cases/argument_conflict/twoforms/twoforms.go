// Package twoforms reads one argument as two Go types, to compare the two.
package twoforms

import lua "github.com/yuin/gopher-lua"

func okMustBeWhole(L *lua.LState) int {
	exact, whole := L.CheckNumber(1), L.CheckInt(1)
	if lua.LNumber(whole) != exact {
		L.ArgError(1, "not a whole number")
	}
	return 0
}

func okFraction(L *lua.LState) int {
	whole := L.CheckInt64(1)
	exact := float64(L.CheckNumber(1))
	L.Push(lua.LNumber(exact - float64(whole)))
	return 1
}

func badNeverCompared(L *lua.LState) int {
	count := L.CheckInt(1)
	price := L.CheckNumber(1) // want argument-conflict
	L.Push(lua.LBool(lua.LNumber(count)*price > 100))
	return 1
}

func badComparedWithItself(L *lua.LState) int {
	left := L.CheckInt(1)
	right := L.CheckInt(1) // want argument-conflict
	L.Push(lua.LBool(left == right))
	return 1
}
