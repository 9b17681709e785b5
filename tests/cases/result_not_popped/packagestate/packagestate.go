package main

import (
	"fmt"

	"example.com/cases/result_not_popped/packagestate/vm"
	lua "github.com/yuin/gopher-lua"
)

func Run() lua.LValue {
	v, err := vm.Call("f")
	if err != nil {
		return nil
	}
	vm.L.Pop(1)
	return v
}

func main() {
	vm.L = lua.NewState()
	vm.L.DoString(`function f() return 1 end`)
	for range 10000 {
		Run()
	}
	fmt.Println("top:", vm.L.GetTop())
}
