package overview

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const pair = 2

func badNamedConstant(L *lua.LState) int {
	L.Push(lua.LTrue)
	return pair // want return-too-high
}

func okSameConditionTwice(L *lua.LState) int {
	_, err := strconv.Atoi(L.CheckString(1))
	L.Push(lua.LBool(err == nil))
	if err != nil {
		L.Push(lua.LString(err.Error()))
	}
	if err == nil {
		return 1
	}
	return 2
}

func badConditionChanged(L *lua.LState) int {
	verbose := L.ToBool(1)
	if verbose {
		L.Push(lua.LTrue)
	}
	verbose = L.ToBool(2)
	if verbose {
		return 1 // want return-too-high
	}
	return 0 // want return-too-low
}

func okCounter(L *lua.LState) int {
	n := 0
	for _, word := range strings.Fields(L.CheckString(1)) {
		if word == "-" {
			continue
		}
		L.Push(lua.LString(word))
		n++
	}
	return n
}

func okLength(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	L.Push(lua.LTrue)
	for i := range words {
		L.Push(lua.LString(words[i]))
	}
	return len(words) + 1
}

func badLengthOffByOne(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	L.Push(lua.LTrue)
	for _, word := range words {
		L.Push(lua.LString(word))
	}
	return len(words) // want return-too-low
}

func badLengthWithSkips(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for _, word := range words {
		if word == "-" {
			continue
		}
		L.Push(lua.LString(word))
	}
	return len(words) // want return-too-high
}

func okFixedLoop(L *lua.LState) int {
	for i := 0; i < 3; i++ {
		L.Push(lua.LNumber(i))
	}
	return 3
}

func okFoundFlag(L *lua.LState) int {
	found := false
	for _, word := range strings.Fields(L.CheckString(1)) {
		if word == "-" {
			L.Push(lua.LString(word))
			found = true
			break
		}
	}
	if !found {
		L.Push(lua.LNil)
	}
	return 1
}

func okTopDifference(L *lua.LState) int {
	base := L.GetTop()
	L.Push(L.CheckFunction(1))
	L.Call(0, lua.MultRet)
	return L.GetTop() - base
}

func okNamedResult(L *lua.LState) (n int) {
	defer func() {
		if recover() != nil {
			L.Push(lua.LNil)
			L.Push(lua.LString("failed"))
			n = 2
		}
	}()
	L.Push(lua.LNumber(10 / L.ToInt(1)))
	n = 1
	return
}

func okForEach(L *lua.LState) int {
	n := 0
	L.CheckTable(1).ForEach(func(key, _ lua.LValue) {
		L.Push(key)
		n++
	})
	return n
}

func okGoto(L *lua.LState) int {
	if L.GetTop() == 0 {
		goto fail
	}
	L.Push(lua.LTrue)
	return 1
fail:
	L.Push(lua.LNil)
	L.Push(lua.LString("no input"))
	return 2
}

func badFallthrough(L *lua.LState) int {
	switch L.ToInt(1) {
	case 1:
		L.Push(lua.LTrue)
		fallthrough
	default:
		L.Push(lua.LFalse)
	}
	return 1 // want return-too-low
}

func okPopsItsArguments(L *lua.LState) int {
	text := L.CheckString(1)
	L.Pop(1)
	L.Push(lua.LString(text))
	return 1
}

func okCallLeavesTheResult(L *lua.LState) int {
	L.Push(L.CheckFunction(1))
	L.Push(lua.LNumber(1))
	L.Call(1, 1)
	return 1
}

// The VM discards a result that was read and not popped.
func okScratchLeftBehind(L *lua.LState) int {
	L.Push(L.CheckFunction(1))
	L.Call(0, 1)
	L.Push(lua.LBool(L.Get(-1) != lua.LNil))
	return 1
}

func badProtectedFailure(L *lua.LState) int {
	L.Push(L.CheckFunction(1))
	if err := L.PCall(0, 1, nil); err != nil {
		L.Push(lua.LString(err.Error()))
		return 2 // want return-too-high
	}
	return 1
}
