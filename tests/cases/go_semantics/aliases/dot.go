// Package aliases covers how a state is recognised: by its type, never by its name.
package aliases

import . "github.com/yuin/gopher-lua"

func okDotImport(vm *LState) int {
	vm.Push(LTrue)
	return 1
}

func badDotImport(vm *LState) int {
	vm.Push(LNil)
	vm.Push(LString("refused"))
	return 1 // want return-too-low
}

func okDotMultRet(vm *LState) int {
	base := vm.GetTop()
	vm.Push(vm.CheckFunction(1))
	vm.Call(0, MultRet)
	return vm.GetTop() - base
}
