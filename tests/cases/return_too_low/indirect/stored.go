package indirect

import (
	"os"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"
)

type visitor struct {
	onEntry func(name string)
}

func okClosureInAField(L *lua.LState) int {
	var v visitor
	v.onEntry = func(name string) { L.Push(lua.LString(name)) }
	v.onEntry("first")
	v.onEntry("second")
	return 2
}

func badClosureInAField(L *lua.LState) int {
	v := visitor{onEntry: func(name string) { L.Push(lua.LString(name)) }}
	v.onEntry("first")
	v.onEntry("second")
	return 1 // want return-too-low
}

func okClosuresInAMap(L *lua.LState) int { // is undecided
	getters := map[string]func(){
		"pid": func() { L.Push(lua.LNumber(os.Getpid())) },
		"uid": func() { L.Push(lua.LNumber(os.Getuid())) },
	}
	get, found := getters[L.CheckString(1)]
	if !found {
		return 0
	}
	get()
	return 1
}

func okClosuresInAList(L *lua.LState) int { // is undecided
	var steps []func()
	steps = append(steps, func() { L.Push(lua.LNumber(os.Getpid())) })
	steps = append(steps, func() { L.Push(lua.LNumber(os.Getuid())) })
	for _, step := range steps {
		step()
	}
	return 2
}

func okClosureChosenByABranch(L *lua.LState) int {
	reply := func() { L.Push(lua.LNumber(os.Getpid())) }
	if L.OptBool(1, false) {
		reply = func() { L.Push(lua.LNumber(os.Getppid())) }
	}
	reply()
	return 1
}

func badClosureChosenByABranch(L *lua.LState) int {
	reply := func() { L.Push(lua.LNumber(os.Getpid())) }
	if L.OptBool(1, false) {
		reply = func() {
			L.Push(lua.LNumber(os.Getpid()))
			L.Push(lua.LNumber(os.Getppid()))
		}
	}
	reply()
	return 1 // want return-too-low
}

// When a goroutine runs is not followed, so its push may well come in time.
func okAwaitedGoroutine(L *lua.LState) int { // is undecided
	var group sync.WaitGroup
	group.Add(1)
	go func() {
		defer group.Done()
		L.Push(lua.LNumber(time.Now().Unix()))
	}()
	group.Wait()
	return 1
}

func okGoroutineLeavesTheStateAlone(L *lua.LState) int {
	path, done := L.CheckString(1), make(chan error, 1)
	go func() { done <- os.Remove(path) }()
	L.Push(lua.LBool(<-done == nil))
	return 1
}

func badGoroutineLeavesTheStateAlone(L *lua.LState) int {
	path, done := L.CheckString(1), make(chan error, 1)
	go func() { done <- os.Remove(path) }()
	L.Push(lua.LBool(<-done == nil))
	return 0 // want return-too-low
}

func okGoroutineWithItsOwnState(L *lua.LState) int {
	source := L.CheckString(1)
	go func() {
		worker := lua.NewState()
		defer worker.Close()
		_ = worker.DoString(source)
	}()
	L.Push(lua.LTrue)
	return 1
}

func badPushOnANewState(L *lua.LState) int {
	scratch := lua.NewState()
	defer scratch.Close()
	scratch.Push(lua.LTrue)
	return 1 // want return-too-high
}

func okMovesFromAnotherThread(main *lua.LState) lua.LGFunction {
	worker, _ := main.NewThread()
	return func(L *lua.LState) int {
		worker.Push(lua.LTrue)
		worker.XMoveTo(L, 1)
		return 1
	}
}
