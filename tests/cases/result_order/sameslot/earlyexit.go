package sameslot

import lua "github.com/yuin/gopher-lua"

// The only Pop in the loop is on the way out of it.
func badPopsOnlyWhenItGivesUp(names []string, fn lua.LValue) []lua.LValue {
	vm := lua.NewState()
	vm.CallByParam(lua.P{Fn: fn, NRet: len(names)})
	got := make([]lua.LValue, len(names))
	for at, name := range names {
		got[at] = vm.Get(-1) // want result-order
		if name == "" {
			vm.Pop(len(names) - at - 1)
			break
		}
	}
	return got
}

func okPopsOnEveryTurn(vm *lua.LState, names []string, fn lua.LValue) []lua.LValue {
	vm.CallByParam(lua.P{Fn: fn, NRet: len(names)})
	got := make([]lua.LValue, len(names))
	for at, name := range names {
		got[at] = vm.Get(-1)
		vm.Pop(1)
		if name == "" {
			vm.Pop(len(names) - at - 1)
			break
		}
	}
	return got
}

func okReadsOnOneTurnOnly(vm *lua.LState, names []string, fn lua.LValue) []lua.LValue {
	vm.CallByParam(lua.P{Fn: fn, NRet: len(names)})
	got := make([]lua.LValue, len(names))
	for at, name := range names {
		if name == "last" {
			got[at] = vm.Get(-1)
			break
		}
	}
	vm.Pop(len(names))
	return got
}

// The second loop pops its own results, and says nothing of the first.
func badFirstOfTwoLoops(names, values []string, fn lua.LValue) (got []lua.LValue) {
	vm := lua.NewState()
	vm.CallByParam(lua.P{Fn: fn, NRet: len(names)})
	for range names {
		got = append(got, vm.Get(-1)) // want result-order
	}
	vm.CallByParam(lua.P{Fn: fn, NRet: len(values)})
	for range values {
		got = append(got, vm.Get(-1))
		vm.Pop(1)
	}
	return got
}
