package pointers

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

func emit(L *lua.LState, count *int, text string) {
	L.Push(lua.LString(text))
	*count++
}

func okCounterBehindAPointer(L *lua.LState) int {
	count := 0
	emit(L, &count, "name")
	if L.OptBool(1, false) {
		emit(L, &count, "detail")
	}
	return count
}

func badCounterBehindAPointer(L *lua.LState) int {
	count := 0
	emit(L, &count, "name")
	L.Push(lua.LString("detail"))
	return count // want return-too-low
}

func okPointerCounterInALoop(L *lua.LState) int {
	count := 0
	for _, entry := range os.Environ() {
		emit(L, &count, entry)
	}
	return count
}

func fail(L *lua.LState, failed *bool) {
	if L.GetTop() == 0 {
		L.Push(lua.LNil)
		*failed = true
	}
}

func okFlagBehindAPointer(L *lua.LState) int {
	failed := false
	fail(L, &failed)
	if failed {
		return 1
	}
	return 0
}

func emitTwice(L *lua.LState, count *int) {
	emit(L, count, "a")
	emit(L, count, "b")
}

func okPointerIsHandedOn(L *lua.LState) int {
	count := 0
	emitTwice(L, &count)
	return count
}
