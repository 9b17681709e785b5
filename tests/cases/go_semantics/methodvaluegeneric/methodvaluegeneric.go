package methodvaluegeneric

import lua "github.com/yuin/gopher-lua"

func each[T any](items []T, visit func(T)) {
	for _, item := range items {
		visit(item)
	}
}

func okEachWithMethodValue(L *lua.LState) int {
	values := []lua.LValue{lua.LTrue, lua.LFalse}
	each(values, L.Push)
	return len(values)
}
