// The type of an argument is tested in a roundabout way.
package indirect

import lua "github.com/yuin/gopher-lua"

func okFromTheTop(L *lua.LState) int {
	if L.GetTop() != 2 || L.Get(-1).Type() != lua.LTTable {
		return 0
	}
	L.Push(lua.LNumber(L.ToTable(2).Len()))
	return 1
}

func badTestsTheOtherOne(L *lua.LState) int {
	if L.GetTop() != 2 || L.Get(-1).Type() != lua.LTTable {
		return 0
	}
	L.Push(lua.LNumber(L.ToTable(1).Len())) // want unchecked-value
	return 1
}

func okByItsMetatable(L *lua.LState) int {
	if L.GetMetatable(L.Get(1)) != L.GetTypeMetatable("point") {
		L.ArgError(1, "point expected")
	}
	println(L.ToUserData(1).Value)
	return 0
}
