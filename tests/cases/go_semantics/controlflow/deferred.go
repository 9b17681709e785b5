package controlflow

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"
)

func okDeferredPush(L *lua.LState) int {
	defer L.Push(lua.LTrue)
	return 1
}

func badDeferredPop(L *lua.LState) int {
	L.Push(lua.LTrue)
	defer L.Pop(1)
	return 1 // want return-too-high
}

func badDeferredSetTop(L *lua.LState) int {
	top := L.GetTop()
	defer L.SetTop(top)
	L.Push(lua.LTrue)
	return 1 // want return-too-high
}

func okDeferAddsValue(L *lua.LState) (n int) {
	start := time.Now()
	defer func() {
		L.Push(lua.LNumber(time.Since(start)))
		n++
	}()
	L.Push(lua.LTrue)
	return 1
}

// The result is not named, so the deferred increment comes too late.
func badDeferAddsValue(L *lua.LState) int {
	n := 1
	defer func() {
		L.Push(lua.LFalse)
		n++
	}()
	L.Push(lua.LTrue)
	return n // want return-too-low
}

func recoverInto(L *lua.LState, n *int) {
	if r := recover(); r != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(fmt.Sprint(r)))
		*n = 2
	}
}

func okRecoverHelper(L *lua.LState) (n int) {
	defer recoverInto(L, &n)
	L.Push(lua.LString(regexp.MustCompile(L.CheckString(1)).String()))
	return 1
}

func okRecoverRaises(L *lua.LState) int {
	defer func() {
		if r := recover(); r != nil {
			L.RaiseError("%v", r)
		}
	}()
	L.Push(lua.LString(regexp.MustCompile(L.CheckString(1)).String()))
	return 1
}

func okDeferReportsError(L *lua.LState) (n int) {
	var err error
	defer func() {
		if err != nil {
			n = failWith(L, err)
		}
	}()
	var dir string
	if dir, err = os.Getwd(); err != nil {
		return
	}
	L.Push(lua.LString(dir))
	return 1
}

var guard sync.Mutex

func okUnrelatedDefers(L *lua.LState) int {
	guard.Lock()
	defer guard.Unlock()
	for _, name := range strings.Fields(L.CheckString(1)) {
		file, err := os.Open(name)
		if err != nil {
			return failWith(L, err)
		}
		defer file.Close()
	}
	L.Push(lua.LTrue)
	return 1
}

func okGoroutineOwnsThread(L *lua.LState) int {
	fn := L.CheckFunction(1)
	thread, _ := L.NewThread()
	go func() {
		thread.Push(fn)
		thread.Call(0, 0)
	}()
	return 0
}
