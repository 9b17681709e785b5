// Package recursiveuser hands a result to a converter that calls itself, also from a literal.
package recursiveuser

import lua "github.com/yuin/gopher-lua"

type Rule struct {
	vm *lua.LState
	fn lua.LValue
}

func toGo(L *lua.LState, value lua.LValue) []any {
	if fn, ok := value.(*lua.LFunction); ok {
		L.CallByParam(lua.P{Fn: fn, NRet: int(fn.Proto.NumParameters)})
		L.Pop(int(fn.Proto.NumParameters))
		L.RaiseError("cannot convert a function")
	}
	field := func(name string) any { return toGo(L, L.GetField(value, name)) }
	return []any{field("left"), field("right")}
}

func (r *Rule) BadNeverPops() any {
	r.vm.CallByParam(lua.P{Fn: r.fn, NRet: 1}) // want result-not-popped
	return toGo(r.vm, r.vm.Get(-1))
}
