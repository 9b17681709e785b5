package helpers

import (
	"os"
	"sort"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

func okLocalClosure(L *lua.LState) int {
	n := 0
	add := func(text string) {
		L.Push(lua.LString(text))
		n++
	}
	add("a")
	if L.ToBool(1) {
		add("b")
	}
	return n
}

func badLocalClosure(L *lua.LState) int {
	fail := func(text string) {
		L.Push(lua.LNil)
		L.Push(lua.LString(text))
	}
	if L.GetTop() == 0 {
		fail("no input")
	}
	L.Push(lua.LTrue)
	return 1 // want return-too-low
}

func okRecursiveClosure(L *lua.LState) int {
	n := 0
	var walk func(lua.LValue)
	walk = func(value lua.LValue) {
		if table, ok := value.(*lua.LTable); ok {
			table.ForEach(func(_, item lua.LValue) { walk(item) })
			return
		}
		L.Push(value)
		n++
	}
	walk(L.CheckAny(1))
	return n
}

// The inner return ends one visit, not the callback.
func badForEachFails(L *lua.LState) int {
	L.CheckTable(1).ForEach(func(_, value lua.LValue) {
		if value.Type() != lua.LTString {
			L.Push(lua.LFalse)
			return
		}
	})
	L.Push(lua.LTrue)
	return 1 // want return-too-low
}

func locked(body func()) {
	var mu sync.Mutex
	mu.Lock()
	defer mu.Unlock()
	body()
}

func okRunByHelper(L *lua.LState) int {
	locked(func() { L.Push(lua.LTrue) })
	return 1
}

func badRunByHelper(L *lua.LState) int {
	locked(func() { L.Push(lua.LTrue) })
	return 0 // want return-too-low
}

func okCalledAtOnce(L *lua.LState) int {
	return func() int {
		L.Push(lua.LTrue)
		return 1
	}()
}

func okSortCallsLua(L *lua.LState) int {
	less, words := L.CheckFunction(1), os.Environ()
	sort.Slice(words, func(i, j int) bool {
		L.Push(less)
		L.Push(lua.LString(words[i]))
		L.Push(lua.LString(words[j]))
		L.Call(2, 1)
		defer L.Pop(1)
		return lua.LVAsBool(L.Get(-1))
	})
	L.Push(lua.LString(strings.Join(words, " ")))
	return 1
}

func okIterator(L *lua.LState) int {
	words, i := strings.Fields(L.CheckString(1)), 0
	L.Push(L.NewFunction(func(L *lua.LState) int {
		if i == len(words) {
			return 0
		}
		L.Push(lua.LString(words[i]))
		i++
		return 1
	}))
	return 1
}

func badIterator(L *lua.LState) int {
	words, i := strings.Fields(L.CheckString(1)), 0
	L.Push(L.NewFunction(func(L *lua.LState) int {
		if i == len(words) {
			return 0
		}
		L.Push(lua.LNumber(i))
		L.Push(lua.LString(words[i]))
		i++
		return 1 // want return-too-low
	}))
	return 1
}
