package incallbacks

import (
	"sort"

	lua "github.com/yuin/gopher-lua"
)

// What lies below the results of a callback goes with its frame.
func okLeavesResult(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
	L.Push(lua.LBool(L.Get(-1) != lua.LNil))
	return 1
}

func okIgnoresResults(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 2})
	return 0
}

func truthy(L *lua.LState, fn lua.LValue) bool {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func okHelperLeavesResult(L *lua.LState) int {
	L.Push(lua.LBool(!truthy(L, L.CheckFunction(1))))
	return 1
}

func okCallsItsArguments(L *lua.LState) int {
	L.CheckFunction(1)
	L.Call(L.GetTop()-1, lua.MultRet)
	return L.GetTop()
}

func okProtectedCall(L *lua.LState) int {
	L.CheckFunction(1)
	if err := L.PCall(L.GetTop()-1, lua.MultRet, nil); err != nil {
		L.Push(lua.LFalse)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	L.Insert(lua.LTrue, 1)
	return L.GetTop()
}

func okCallsLastArgument(L *lua.LState) int {
	L.CheckFunction(1)
	L.SetTop(1)
	L.Push(lua.LString("event"))
	L.Call(1, 1)
	return 1
}

func okPopsItsArgument(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
	value := L.Get(-1)
	L.Pop(2)
	L.Push(value)
	return 1
}

func okReadsArgumentAfterCall(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
	L.CheckTable(2).Append(L.Get(-1))
	return 0
}

func okReadsArgumentAndReturnsResult(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
	L.SetGlobal("last", L.Get(1))
	return 1
}

// With NRet left out, the top slot is the callback's last argument.
func badReadsOwnArgument(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1)})
	L.Push(lua.LBool(L.ToBool(-1))) // want read-missing-result
	return 1
}

func badReadsAfterFailure(L *lua.LState) int {
	_ = L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1, Protect: true})
	L.SetGlobal("last", L.Get(-1)) // want read-missing-result
	return 0
}

func okRaises(L *lua.LState) int {
	if err := L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1, Protect: true}); err != nil {
		L.Error(lua.LString(err.Error()), 1)
	}
	L.SetGlobal("last", L.Get(-1))
	L.Pop(1)
	return 0
}

func okMap(L *lua.LState) int {
	fn, out := L.CheckFunction(2), L.NewTable()
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		L.Push(fn)
		L.Push(value)
		L.Call(1, 1)
		out.RawSet(key, L.Get(-1))
		L.Pop(1)
	})
	L.Push(out)
	return 1
}

func okSort(L *lua.LState) int {
	less, values := L.CheckFunction(1), []lua.LValue{L.Get(2), L.Get(3)}
	sort.Slice(values, func(i, j int) bool {
		L.CallByParam(lua.P{Fn: less, NRet: 1}, values[i], values[j])
		defer L.Pop(1)
		return L.ToBool(-1)
	})
	L.Push(values[0])
	return 1
}

func okCollectsResults(L *lua.LState) int {
	n := L.GetTop()
	for i := 1; i <= n; i++ {
		L.CallByParam(lua.P{Fn: L.CheckFunction(i), NRet: 1})
	}
	return n
}

// Each result is the next call's argument.
func okPipeline(L *lua.LState) int {
	n := L.GetTop()
	L.Push(L.CheckAny(1))
	for i := 2; i <= n; i++ {
		L.Insert(L.CheckFunction(i), n+1)
		L.Call(1, 1)
	}
	return 1
}

func okForwardsArguments(L *lua.LState) int {
	n := L.GetTop()
	L.Push(L.GetGlobal("target"))
	for i := 1; i <= n; i++ {
		L.Push(L.Get(i))
	}
	L.Call(n, lua.MultRet)
	return L.GetTop() - n
}

func badArityInCallback(L *lua.LState) int {
	L.Push(L.CheckFunction(1))
	L.Push(lua.LString("key"))
	L.Push(lua.LString("value"))
	L.Call(1, 0) // want call-arity
	return 0
}

func okStoredListener(L *lua.LState) int {
	fn := L.CheckFunction(1)
	listeners = append(listeners, func() bool {
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		defer L.Pop(1)
		return L.ToBool(-1)
	})
	return 0
}

var listeners []func() bool
