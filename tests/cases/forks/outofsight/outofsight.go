// Package outofsight covers the extra methods of a fork that is out of sight.
package outofsight

import (
	lua "example.org/metered/gopher-lua"
	"example.org/metered/gopher-lua/frames"
)

func okSubPackageReads(L *lua.LState) int { // is assumed
	line, _ := frames.GetLine(L)
	L.Push(lua.LNumber(line))
	return 1
}

func okSubPackageMayPush(L *lua.LState) int { // is undecided
	frames.Report(L)
	return 1
}

func okExtraMethodLeavesTheStack(L *lua.LState) int { // is assumed
	L.UseGas(5)
	L.Push(lua.LNumber(L.Gas()))
	return 1
}

func badExtraMethodLeavesTheStack(L *lua.LState) int { // is undecided
	L.UseGas(5)
	return 1
}

func okExtraMethodMayPush(L *lua.LState) int { // is undecided
	L.PushFailure("refused")
	return 2
}
