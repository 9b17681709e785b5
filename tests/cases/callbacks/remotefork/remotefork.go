// Package remotefork covers the extra methods of a fork that is out of sight.
package remotefork

import lua "example.org/metered/gopher-lua"

func okExtraMethodLeavesTheStack(L *lua.LState) int {
	L.UseGas(5)
	L.Push(lua.LNumber(L.Gas()))
	return 1
}

func badExtraMethodLeavesTheStack(L *lua.LState) int {
	L.UseGas(5)
	return 1 // want return-too-high
}

func okExtraMethodMayPush(L *lua.LState) int { // is undecided
	L.PushFailure("refused")
	return 2
}
