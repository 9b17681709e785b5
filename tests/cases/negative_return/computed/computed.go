package main

import (
	"fmt"
	lua "github.com/yuin/gopher-lua"
)

func span(L *lua.LState) int {
	a, b := L.CheckInt(1), L.CheckInt(2)
	for i := a; i <= b; i++ {
		L.Push(lua.LNumber(i))
	}
	return b - a + 1 // want negative-return
}

func main() {
	L := lua.NewState()
	L.Register("span", span)
	fmt.Println(L.DoString(`print(pcall(span, 5, 1))`))
}
