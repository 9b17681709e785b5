package taskinfield

import lua "github.com/yuin/gopher-lua"

type task struct{ run func() }

func perform(L *lua.LState, t *task) {
	L.CheckAny(1)
	t.run()
}

func badPushesInATask(L *lua.LState) int {
	perform(L, &task{run: func() { L.Push(lua.LTrue) }})
	return 0 // want return-too-low
}

func okPushesInATask(L *lua.LState) int {
	perform(L, &task{run: func() { L.Push(lua.LTrue) }})
	return 1
}

type engine struct{ vm *lua.LState }

func (e *engine) OpenMath() int { return lua.OpenMath(e.vm) }
