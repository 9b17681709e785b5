// Package outerstates covers callbacks that use a second state, by mistake or on purpose.
package outerstates

import (
	"context"
	"iter"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"
)

func badReadsOwnPushesOuter(vm *lua.LState) {
	vm.SetGlobal("upper", vm.NewFunction(func(L *lua.LState) int {
		vm.Push(lua.LString(strings.ToUpper(L.CheckString(1)))) // want captured-state
		return 1
	}))
}

func badReadsOuterPushesOwn(vm *lua.LState) {
	vm.SetGlobal("lower", vm.NewFunction(func(L *lua.LState) int {
		L.Push(lua.LString(strings.ToLower(vm.CheckString(1)))) // want captured-state
		return 1
	}))
}

func badOuterOnErrorBranch(vm *lua.LState) {
	vm.Register("cwd", func(L *lua.LState) int {
		dir, err := os.Getwd()
		if err != nil {
			return refuse(vm, err) // want captured-state
		}
		L.Push(lua.LString(dir))
		return 1
	})
}

func badCapturedAndTooLow(vm *lua.LState) {
	vm.Register("pair", func(*lua.LState) int {
		vm.Push(lua.LTrue) // want captured-state
		vm.Push(lua.LTrue)
		return 1 // want return-too-low
	})
}

type script struct{ *lua.LState }

func okWrapperPerCall(vm *lua.LState) {
	s := script{vm}
	s.Register("yes", func(L *lua.LState) int {
		s := script{L}
		s.Push(lua.LTrue)
		return 1
	})
}

var states = sync.Pool{New: func() any { return lua.NewState() }}

func okBorrowsFromPool(L *lua.LState) int {
	worker := states.Get().(*lua.LState)
	defer states.Put(worker)
	defer worker.SetTop(0)
	if err := worker.DoString(L.CheckString(1)); err != nil {
		return refuse(L, err)
	}
	L.Push(lua.LString(worker.ToString(-1)))
	return 1
}

func okCopiesFromSandbox(L *lua.LState) int {
	sandbox := lua.NewState()
	defer sandbox.Close()
	if err := sandbox.DoString(L.CheckString(1)); err != nil {
		return refuse(L, err)
	}
	for i := 1; i <= sandbox.GetTop(); i++ {
		L.Push(lua.LString(sandbox.ToString(i)))
	}
	return sandbox.GetTop()
}

func okHandlerRunsLater(L *lua.LState) int {
	handler := L.CheckFunction(1)
	time.AfterFunc(time.Second, func() {
		L.Push(handler)
		L.Push(lua.LTrue)
		L.Call(1, 0)
	})
	return 0
}

var pending []func()

func okClosureStored(L *lua.LState) int {
	pending = append(pending, func() { L.Push(lua.LTrue) })
	return 0
}

func okStateStoredForLater(L *lua.LState) int {
	data := L.NewUserData()
	data.Value = &script{L}
	L.Push(data)
	return 1
}

func okStateInContext(L *lua.LState) int {
	type key struct{}
	L.SetContext(context.WithValue(L.Context(), key{}, L))
	log.Printf("%p", L)
	L.Push(lua.LTrue)
	return 1
}

func okStateAsMapKey(L *lua.LState) int {
	names := map[*lua.LState]string{L: "main"}
	delete(names, L)
	L.Push(L)
	return 1
}

func okWalksDirectory(L *lua.LState) int {
	visit := L.CheckFunction(2)
	err := filepath.Walk(L.CheckString(1), func(path string, _ os.FileInfo, _ error) error {
		L.Push(visit)
		L.Push(lua.LString(path))
		return L.PCall(1, 0, nil)
	})
	if err != nil {
		return refuse(L, err)
	}
	return 0
}

func each(words []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, word := range words {
			if !yield(word) {
				return
			}
		}
	}
}

func okReturnsInsideRangeFunc(L *lua.LState) int {
	for word := range each(os.Environ()) {
		L.Push(lua.LString(word))
		return 1
	}
	return 0
}

func refuse(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}
