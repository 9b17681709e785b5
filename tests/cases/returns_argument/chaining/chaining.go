package chaining

import (
	"log"

	lua "github.com/yuin/gopher-lua"
)

func badChainsByAccident(L *lua.LState) int {
	L.CheckTable(1).Append(L.CheckAny(2))
	return 1 // want returns-argument
}

func badOptionalProvesNothing(L *lua.LState) int {
	log.Print(L.OptString(1, ""))
	return 1 // want return-too-high
}

func badMoreThanTheArguments(L *lua.LState) int {
	log.Print(L.CheckString(1))
	return 2 // want return-too-high
}

func badGetterAndSetter(L *lua.LState) int {
	table := L.CheckTable(1)
	if L.GetTop() == 2 {
		table.RawSetString("name", L.Get(2))
		return 1 // want returns-argument
	}
	L.Push(table.RawGetString("name"))
	return 1
}

func okPushesSelf(L *lua.LState) int {
	L.CheckTable(1).Append(L.CheckAny(2))
	L.Push(L.Get(1))
	return 1
}

func okAllButTheFirst(L *lua.LState) int {
	L.CheckAny(1)
	return L.GetTop() - 1
}

func okFixedThenExtended(L *lua.LState) int {
	L.SetTop(1)
	L.Push(lua.LTrue)
	return 2
}

func badFixedTooSmall(L *lua.LState) int {
	L.SetTop(1)
	return 2 // want return-too-high
}

func keepSelf(L *lua.LState, name string) int {
	L.SetField(L.CheckTable(1), name, L.Get(2))
	L.SetTop(1)
	return 1
}

func okFixedByHelper(L *lua.LState) int { return keepSelf(L, "title") }
