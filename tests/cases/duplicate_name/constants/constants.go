package constants

import lua "github.com/yuin/gopher-lua"

func Width(L *lua.LState) int {
	L.Push(lua.LNumber(80))
	return 1
}

func Size(L *lua.LState) int {
	L.Push(lua.LNumber(80))
	L.Push(lua.LNumber(24))
	return 2
}

const (
	NameOfWidth = "measure"
	NameOfSize  = "measure"
	NameOfBoth  = "measure_both"
)

func badOneConstantTwice(L *lua.LState) {
	L.SetGlobal(NameOfBoth, L.NewFunction(Width))
	L.SetGlobal(NameOfBoth, L.NewFunction(Size)) // want duplicate-name
}

func badConstantsWithOneValue(L *lua.LState) {
	L.Register(NameOfWidth, Width)
	L.Register(NameOfSize, Size) // want duplicate-name
}

func badConstantAndLiteral(L *lua.LState) {
	L.Register(NameOfBoth, Width)
	L.Register("measure_both", Size) // want duplicate-name
}
