// A package variable gets its state from a function, so its declaration names no type.
package globalofinferredtype

import (
	"example.org/ext"
	lua "github.com/yuin/gopher-lua"
)

func newVM() *lua.LState {
	return lua.NewState()
}

var vm = newVM()

func handsOnBeforeThePop() { // caller is assumed
	vm.Push(vm.GetGlobal("f"))
	vm.Call(0, 1)
	ext.Do(vm)
	vm.Pop(1)
}
