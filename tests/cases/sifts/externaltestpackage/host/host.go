package host

import (
	lua "github.com/yuin/gopher-lua"
)

type Engine struct {
	L *lua.LState
}

func (e *Engine) Run() {
	e.L.Push(e.L.GetGlobal("f"))
	e.L.Call(0, 0)
}

func (e *Engine) Drop() {
	e.L.Pop(1)
}

func (e *Engine) PushTrue() {
	e.L.Push(lua.LTrue)
}
