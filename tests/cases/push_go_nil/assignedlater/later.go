package assignedlater

import lua "github.com/yuin/gopher-lua"

func badOnOneBranch(L *lua.LState) int {
	var unset lua.LValue
	value := L.Get(1)
	if L.ToBool(2) {
		value = unset
	}
	L.Push(value) // want push-go-nil
	return 1
}

func badInALoop(L *lua.LState) int {
	value := L.Get(1)
	for _, value = range []lua.LValue{nil} {
	}
	L.Push(value) // want push-go-nil
	return 1
}

func okOnBothBranches(L *lua.LState) int {
	value := L.Get(1)
	if L.ToBool(2) {
		value = lua.LNil
	}
	L.Push(value)
	return 1
}
