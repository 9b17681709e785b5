package variables

import (
	"os"
	"strconv"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

func badLiteralNil(L *lua.LState) int {
	L.Push(nil) // want push-go-nil
	L.Push(lua.LString("refused"))
	return 2
}

func badNeverAssigned(L *lua.LState) int {
	var value lua.LValue
	L.Push(value) // want push-go-nil
	return 1
}

func okStartsAsLNil(L *lua.LState) int {
	var value lua.LValue = lua.LNil
	if L.ToBool(1) {
		value = lua.LTrue
	}
	L.Push(value)
	return 1
}

func okTestedForNil(L *lua.LState) int {
	var value lua.LValue
	if L.ToBool(1) {
		value = lua.LTrue
	}
	if value == nil {
		value = lua.LNil
	}
	L.Push(value)
	return 1
}

func okGuardedByFlag(L *lua.LState) int {
	var value lua.LValue
	found := false
	for _, entry := range os.Environ() {
		if entry == L.ToString(1) {
			value, found = lua.LString(entry), true
		}
	}
	if !found {
		return 0
	}
	L.Push(value)
	return 1
}

func badOnlySetInLoop(L *lua.LState) int {
	var last lua.LValue
	for _, word := range strings.Fields(L.CheckString(1)) {
		last = lua.LString(word)
	}
	L.Push(last) // want push-go-nil
	return 1
}

func okSetInLoopThatRuns(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	if len(words) == 0 {
		return 0
	}
	var last lua.LValue
	for _, word := range words {
		last = lua.LString(word)
	}
	L.Push(last)
	return 1
}

func fill(value *lua.LValue) { *value = lua.LTrue }

func okSetThroughPointer(L *lua.LState) int {
	var value lua.LValue
	fill(&value)
	L.Push(value)
	return 1
}

func okSetByClosure(L *lua.LState) int {
	var value lua.LValue
	var once sync.Once
	once.Do(func() { value = lua.LTrue })
	L.Push(value)
	return 1
}

func okSetByReceive(L *lua.LState) int {
	var value lua.LValue
	select {
	case value = <-L.CheckChannel(1):
	default:
		value = lua.LNil
	}
	L.Push(value)
	return 1
}

func okZeroOfConcreteType(L *lua.LState) int {
	var text lua.LString
	var n lua.LNumber
	L.Push(text)
	L.Push(n)
	return 2
}

func parse(text string) (lua.LValue, error) {
	n, err := strconv.Atoi(text)
	if err != nil {
		return nil, err
	}
	return lua.LNumber(n), nil
}

func okNilOnlyWithError(L *lua.LState) int {
	value, err := parse(L.CheckString(1))
	if err != nil {
		return 0
	}
	L.Push(value)
	return 1
}

func pushOrNil(L *lua.LState, value lua.LValue) {
	if value == nil {
		value = lua.LNil
	}
	L.Push(value)
}

func okHelperConvertsNil(L *lua.LState) int {
	pushOrNil(L, nil)
	return 1
}

func badSwitchLeavesUnset(L *lua.LState) int {
	var value lua.LValue
	switch L.CheckString(1) {
	case "yes":
		value = lua.LTrue
	case "no":
		value = lua.LFalse
	}
	L.Push(value) // want push-go-nil
	return 1
}

func okSwitchRaises(L *lua.LState) int {
	var value lua.LValue
	switch L.CheckString(1) {
	case "yes":
		value = lua.LTrue
	default:
		L.ArgError(1, "yes expected")
	}
	L.Push(value)
	return 1
}
