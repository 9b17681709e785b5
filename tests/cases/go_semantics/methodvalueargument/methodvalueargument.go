package methodvalueargument

import lua "github.com/yuin/gopher-lua"

func emitSize(emit func(lua.LValue)) {
	emit(lua.LNumber(80))
	emit(lua.LNumber(24))
}

func okMethodValueHandedOn(L *lua.LState) int {
	emitSize(L.Push)
	return 2
}

func badMethodValueHandedOn(L *lua.LState) int {
	emitSize(L.Push)
	return 3 // want return-too-high
}
