// Package arithmetic covers less common uses of the stack, and counts that rest on a little arithmetic.
package arithmetic

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

const (
	wordBits  = 32
	wordBytes = wordBits / 8
)

func okFoldedConstant(L *lua.LState) int {
	word := L.CheckInt(1)
	for i := range wordBytes {
		L.Push(lua.LNumber(word >> (8 * i) & 0xff))
	}
	return 4
}

func badFoldedConstant(L *lua.LState) int {
	word := L.CheckInt(1)
	for i := range wordBytes {
		L.Push(lua.LNumber(word >> (8 * i) & 0xff))
	}
	return 1 << 1 // want return-too-low
}

type count int

func okNamedIntegerType(L *lua.LState) int {
	L.Push(lua.LTrue)
	return int(count(1))
}

func badNamedIntegerType(L *lua.LState) int {
	L.Push(lua.LTrue)
	return int(count(2)) // want return-too-high
}

func okInsertAboveTheTop(L *lua.LState) int {
	L.Insert(lua.LTrue, L.GetTop()+1)
	return 1
}

func okRemoveFromAnEmptyFrame(L *lua.LState) int {
	L.SetTop(0)
	L.Remove(1)
	L.Push(lua.LTrue)
	return 1
}

func okCheckThatCannotPass(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.CheckAny(1)
	} else {
		L.Push(lua.LString(L.Get(1).Type().String()))
	}
	return 1
}

func okCheckTypeThatCannotPass(L *lua.LState) int {
	if L.GetTop() < 2 {
		L.CheckType(2, lua.LTTable)
	} else {
		L.Push(lua.LTrue)
	}
	return 1
}

func okForEachOfTheState(L *lua.LState) int {
	n := 0
	L.ForEach(L.CheckTable(1), func(key, _ lua.LValue) {
		L.Push(key)
		n++
	})
	return n
}

func badForEachOfTheState(L *lua.LState) int {
	n := 0
	L.ForEach(L.CheckTable(1), func(key, value lua.LValue) {
		L.Push(key)
		L.Push(value)
		n++
	})
	return n // want return-too-low
}

func okScriptDecidesTheCount(L *lua.LState) int { // is assumed
	L.Push(L.CheckFunction(1))
	L.Call(0, lua.MultRet)
	return 1
}

func okMovesNoMoreThanThereIs(L *lua.LState) int {
	worker := lua.NewState()
	defer worker.Close()
	worker.Push(lua.LTrue)
	worker.XMoveTo(L, 2)
	return 1
}

var lastReply lua.LValue

func okGlobalAssignedFirst(L *lua.LState) int {
	lastReply = lua.LNumber(os.Getpid())
	if lastReply != nil {
		L.Push(lastReply)
	}
	return 1
}
