// A package variable names a helper, or has it in a map.
package variablenameshelper

import (
	lua "github.com/yuin/gopher-lua"
)

var vm *lua.LState

func drop() {
	vm.Pop(1)
}

var take = drop

var steps = map[string]func(){"drop": drop}

func badPopsThroughAVariable() {
	vm.Push(vm.GetGlobal("f"))
	vm.Call(0, 1)
	take()
	vm.Pop(1) // want pop-underflow
}

func badPopsThroughAMap() {
	vm.Push(vm.GetGlobal("f"))
	vm.Call(0, 1)
	steps["drop"]()
	vm.Pop(1) // want pop-underflow
}
