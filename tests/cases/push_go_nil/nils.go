package nils

import lua "github.com/yuin/gopher-lua"

var saved = map[string]lua.LValue{}

func give(L *lua.LState, values ...lua.LValue) int {
	for _, value := range values {
		L.Push(value)
	}
	return len(values)
}

func badArgument(L *lua.LState) int {
	return give(L, nil, lua.LString("busy")) // want push-go-nil
}

func okArgument(L *lua.LState) int { return give(L, lua.LNil, lua.LString("busy")) }

func badMiss(L *lua.LState) int {
	L.Push(saved[L.CheckString(1)]) // want push-go-nil
	return 1
}

func okMissIsTested(L *lua.LState) int {
	value, found := saved[L.CheckString(1)]
	if !found {
		value = lua.LNil
	}
	L.Push(value)
	return 1
}

func badNilTable(L *lua.LState) int {
	var list *lua.LTable
	if L.GetTop() > 0 {
		list = L.NewTable()
	}
	L.Push(list) // want push-go-nil
	return 1
}

func badAddress(L *lua.LState) int {
	text := lua.LString("text")
	L.Push(&text) // want push-go-nil
	return 1
}

func okAddressOfTable(L *lua.LState) int {
	var list lua.LTable
	L.Push(&list)
	return 1
}

func method(L *lua.LState, object lua.LValue, name string) *lua.LFunction {
	fn, ok := L.GetField(object, name).(*lua.LFunction)
	if !ok {
		return nil
	}
	return fn
}

func badAbsentMethod(L *lua.LState) int {
	L.Push(method(L, L.Get(1), L.CheckString(2))) // want push-go-nil
	return 1
}
