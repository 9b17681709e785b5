package order

import lua "github.com/yuin/gopher-lua"

func badFillsFromOneSlot(L *lua.LState, fn lua.LValue, n int) []lua.LValue {
	L.CallByParam(lua.P{Fn: fn, NRet: n})
	all := make([]lua.LValue, n)
	for i := range all {
		all[i] = L.Get(-1) // want result-order
	}
	L.Pop(n)
	return all
}

func badAppendsOneSlot(L *lua.LState, fn lua.LValue) (all []string) {
	L.CallByParam(lua.P{Fn: fn, NRet: 3})
	for i := 0; i < 3; i++ {
		one := L.Get(-1).String() // want result-order
		all = append(all, one)
	}
	L.Pop(3)
	return all
}

func okIndexMoves(L *lua.LState, fn lua.LValue, n int) []lua.LValue {
	L.CallByParam(lua.P{Fn: fn, NRet: n})
	all := make([]lua.LValue, n)
	for i := range all {
		all[i] = L.Get(i - n)
	}
	L.Pop(n)
	return all
}

func okStackMoves(L *lua.LState, fn lua.LValue, n int) []lua.LValue {
	L.CallByParam(lua.P{Fn: fn, NRet: n})
	all := make([]lua.LValue, n)
	for i := 0; i < n; i++ {
		all[n-1-i] = L.Get(-1)
		L.Pop(1)
	}
	return all
}

func okCallsOnEachTurn(L *lua.LState, fns []lua.LValue) (all []lua.LValue) {
	for _, fn := range fns {
		L.CallByParam(lua.P{Fn: fn, NRet: 2})
		all = append(all, L.Get(-2))
		L.Pop(2)
	}
	return all
}

func okFieldsOfOneResult(L *lua.LState, fn lua.LValue, keys []string) (all []lua.LValue) {
	L.CallByParam(lua.P{Fn: fn, NRet: 2})
	for _, key := range keys {
		all = append(all, L.GetField(L.Get(-2), key))
	}
	L.Pop(2)
	return all
}

func okReadAgainAsItsType(L *lua.LState, fn lua.LValue) string {
	L.CallByParam(lua.P{Fn: fn, NRet: 2})
	defer L.Pop(2)
	problem := L.Get(-1)
	if problem != lua.LNil {
		text := L.ToString(-1)
		return text
	}
	return ""
}

func lookup(L *lua.LState) int {
	L.Push(lua.LString("name"))
	L.Push(lua.LTrue)
	return 2
}

func badReversed(L *lua.LState) (string, bool) {
	L.CallByParam(lua.P{Fn: L.NewFunction(lookup), NRet: 2})
	name := L.ToString(-1) // want result-order
	found := L.ToBool(-2)
	L.Pop(2)
	return name, found
}

func okLastResultFirst(L *lua.LState) (string, bool) {
	L.CallByParam(lua.P{Fn: L.NewFunction(lookup), NRet: 2})
	found := L.ToBool(-1)
	name := L.ToString(-2)
	L.Pop(2)
	return name, found
}

func okCallerOfFaultyHelper(L *lua.LState) string {
	name, _ := badReversed(L)
	return name
}
