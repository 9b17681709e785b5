package main

import (
	"fmt"
	lua "github.com/yuin/gopher-lua"
	"strings"
)

func split(L *lua.LState) int { // is undecided
	for _, w := range strings.Fields(L.CheckString(1)) {
		L.Push(lua.LString(w))
	}
	return L.GetTop() // miss return-too-high
}

func main() {
	L := lua.NewState()
	L.Register("split", split)
	fmt.Println(L.DoString(`print(split("a b"))`))
}
