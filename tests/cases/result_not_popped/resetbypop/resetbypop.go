package resetbypop

import lua "github.com/yuin/gopher-lua"

type Engine struct {
	vm    *lua.LState
	hooks []func() bool
}

func (e *Engine) addHooks(hook func() bool) { e.hooks = append(e.hooks, hook) }

func (e *Engine) onHooks(L *lua.LState) int {
	fn := L.CheckFunction(1)
	e.addHooks(func() bool { // caller is assumed
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func (e *Engine) Fire() { e.hooks[0]() }

func (e *Engine) Reset() { e.vm.Pop(e.vm.GetTop()) }
