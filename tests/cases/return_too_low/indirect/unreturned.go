package indirect

import lua "github.com/yuin/gopher-lua"

// In these, the count is right for the statements that name the state.

func badPushesOnlyThroughAMethodValue(L *lua.LState) int {
	emit := L.Push
	emit(lua.LTrue)
	return 0 // want return-too-low
}

func badMethodValueAssignedLater(L *lua.LState) int {
	var emit func(lua.LValue)
	emit = L.Push
	emit(lua.LTrue)
	return 0 // want return-too-low
}

func badClosureAssignedLater(L *lua.LState) int {
	var emit func()
	emit = func() { L.Push(lua.LTrue) }
	emit()
	return 0 // want return-too-low
}

func badStateAssignedLater(L *lua.LState) int {
	var target *lua.LState
	target = L
	put := target.Push
	put(lua.LTrue)
	return 0 // want return-too-low
}

func badClosureInAStructLiteral(L *lua.LState) int {
	events := struct{ done func() }{done: func() { L.Push(lua.LTrue) }}
	events.done()
	return 0 // want return-too-low
}

func badClosureInAList(L *lua.LState) int {
	steps := []func(){func() { L.Push(lua.LTrue) }}
	steps[0]()
	return 0 // want return-too-low
}
