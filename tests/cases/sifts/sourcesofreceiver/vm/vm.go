package vm

import lua "github.com/yuin/gopher-lua"

type Engine struct{ state *lua.LState }

type Wrapper struct{ *Engine }

type Engines map[string]*Engine

var shared = New()

func New() *Engine { return &Engine{lua.NewState()} }

func (e *Engine) Ask() { e.state.CallByParam(lua.P{Fn: e.state.GetGlobal("f"), NRet: 1}) }

func (e *Engine) Drop() { e.state.Pop(2) }

func Ask() { shared.Ask() }

func Drop() { shared.Drop() }
