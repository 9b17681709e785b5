// Package slips holds mistakes that are easy to take for correct code.
package slips

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func refuse(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}

func badReturnForgottenBeforeHelper(L *lua.LState) int {
	dir, err := os.Getwd()
	if err != nil {
		refuse(L, err)
	}
	L.Push(lua.LString(dir))
	return 1 // want return-too-low
}

// Lua gets dir and nil, so the error is never seen.
func badErrorThenSuccess(L *lua.LState) int {
	dir, err := os.Getwd()
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
	}
	L.Push(lua.LString(dir))
	L.Push(lua.LNil)
	return 2 // want return-too-low
}

func badValueBeforeError(L *lua.LState) int {
	dir, err := os.Getwd()
	L.Push(lua.LString(dir))
	if err != nil {
		return refuse(L, err) // want return-too-low
	}
	return 1
}

func badLoopKeepsGoingAfterError(L *lua.LState) int {
	for _, name := range strings.Fields(L.CheckString(1)) {
		if err := os.Remove(name); err != nil {
			refuse(L, err)
		}
	}
	return 0 // want return-too-low
}

func badEveryMatchPushed(L *lua.LState) int {
	found := false
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, "LUA") {
			L.Push(lua.LString(entry))
			found = true
		}
	}
	if !found {
		return 0
	}
	return 1 // want return-too-low
}

func badTablePushedInLoop(L *lua.LState) int {
	list := L.NewTable()
	for _, entry := range os.Environ() {
		list.Append(lua.LString(entry))
		L.Push(list)
	}
	return 1 // want return-too-high
}

func badOtherSliceCounted(L *lua.LState) int {
	all := os.Environ()
	var kept []string
	for _, entry := range all {
		if entry != "" {
			kept = append(kept, entry)
		}
	}
	for _, entry := range kept {
		L.Push(lua.LString(entry))
	}
	return len(all) // want return-too-high
}

func badCounterStartsAtOne(L *lua.LState) int {
	n := 1
	L.CheckTable(1).ForEach(func(_, value lua.LValue) {
		L.Push(value)
		n++
	})
	return n // want return-too-high
}

func badCounterSetNotAdded(L *lua.LState) int {
	n := 0
	for _, entry := range os.Environ() {
		L.Push(lua.LString(entry))
		n = 1
	}
	return n // want return-too-low
}

func addOne(L *lua.LState, n int) {
	L.Push(lua.LTrue)
	n++
}

func badCounterPassedByValue(L *lua.LState) int {
	n := 0
	addOne(L, n)
	return n // want return-too-low
}

func badShadowedFlag(L *lua.LState) int {
	ok := false
	if value, ok := os.LookupEnv("HOME"); ok {
		L.Push(lua.LString(value))
	}
	if !ok {
		L.Push(lua.LNil)
	}
	return 1 // want return-too-low
}

func badFlagSetByClosure(L *lua.LState) int {
	quiet := L.ToBool(1)
	silence := func() { quiet = true }
	if !quiet {
		L.Push(lua.LTrue)
	}
	silence()
	if quiet {
		return 0 // want return-too-low
	}
	return 1
}

func badFlagSetThroughPointer(L *lua.LState) int {
	verbose := false
	_ = json.Unmarshal([]byte(L.CheckString(1)), &verbose)
	if verbose {
		L.Push(lua.LTrue)
	}
	return 0 // want return-too-low
}

func badListFilledByDecoder(L *lua.LState) int {
	var names []string
	_ = json.Unmarshal([]byte(L.CheckString(1)), &names)
	for _, name := range names {
		L.Push(lua.LString(name))
	}
	return 0 // want return-too-low
}

func badMapFilledLater(L *lua.LState) int {
	seen := map[string]bool{}
	seen[L.CheckString(1)] = true
	for name := range seen {
		L.Push(lua.LString(name))
	}
	return 0 // want return-too-low
}

// Deliberate: the arguments are returned too.
func okTopAsCount(L *lua.LState) int { // is assumed
	L.Push(lua.LTrue)
	return L.GetTop()
}

func badDefaultNotCounted(L *lua.LState) int {
	if L.GetTop() != 0 {
		return 0
	}
	top := L.GetTop()
	L.Push(lua.LTrue)
	return top // want return-too-low
}

func badReadsArgumentNotPush(L *lua.LState) int {
	name := L.CheckString(1)
	L.Push(lua.LString(name))
	L.Push(lua.LNumber(len(L.CheckString(1))))
	return 1 // want return-too-low
}

// The check comes after the push, but it is aimed at an argument.
func badCheckAfterPush(L *lua.LState) int {
	L.Push(lua.LTrue)
	L.Push(lua.LString(L.CheckString(1)))
	return 1 // want return-too-low
}

func badRaisesOnOneBranch(L *lua.LState) int {
	fail := func() { L.RaiseError("refused") }
	if L.ToBool(1) {
		fail()
	}
	return 1 // want return-too-high
}

func badPanicRecovered(L *lua.LState) int {
	defer func() { _ = recover() }()
	L.Push(lua.LTrue)
	if L.ToBool(1) {
		return 2 // want return-too-high
	}
	return 1
}

func badErrorBuiltNotRaised(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(lua.LTrue)
	} else {
		_ = fmt.Errorf("refused")
	}
	return 1 // want return-too-high
}

var stop = func(L *lua.LState) { L.RaiseError("stopped") }

func okRaisesThroughVariable(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(lua.LTrue)
	} else {
		stop(L)
	}
	return 1
}
