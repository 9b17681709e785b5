// Package correlated covers branches that go together.
package correlated

import (
	"fmt"
	"log"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okOppositeTests(L *lua.LState) int {
	n := L.CheckInt(1)
	if n > 0 {
		L.Push(lua.LTrue)
	}
	if n <= 0 {
		L.Push(lua.LFalse)
	}
	return 1
}

func badGapAtZero(L *lua.LState) int {
	n := L.ToInt(1)
	if n > 0 {
		L.Push(lua.LTrue)
	}
	if n < 0 {
		L.Push(lua.LFalse)
	}
	return 1 // want return-too-high
}

func okThreeWay(L *lua.LState) int {
	a, b := L.CheckString(1), L.CheckString(2)
	switch {
	case a < b:
		L.Push(lua.LNumber(-1))
	case a == b:
		L.Push(lua.LNumber(0))
	case a > b:
		L.Push(lua.LNumber(1))
	}
	return 1
}

func okDeMorgan(L *lua.LState) int {
	a, b := L.ToBool(1), L.ToBool(2)
	if a && b {
		L.Push(lua.LTrue)
	}
	if !a || !b {
		L.Push(lua.LFalse)
	}
	return 1
}

func okTruthTable(L *lua.LState) int {
	read, write := L.ToBool(1), L.ToBool(2)
	switch {
	case read && write:
		L.Push(lua.LString("rw"))
	case read:
		L.Push(lua.LString("r"))
	case !read:
		L.Push(lua.LString("-"))
	}
	return 1
}

func okNamedCondition(L *lua.LState) int {
	dir, err := os.Getwd()
	failed := err != nil
	L.Push(lua.LString(dir))
	if failed {
		L.Push(lua.LString(err.Error()))
	}
	if err != nil {
		return 2
	}
	return 1
}

type options struct {
	verbose bool
	limit   int
}

var current options

func okFieldTwice(L *lua.LState) int {
	L.Push(lua.LTrue)
	if current.verbose {
		L.Push(lua.LString("details"))
	}
	log.Print("answered")
	if current.verbose {
		return 2
	}
	return 1
}

func okMaskTwice(L *lua.LState) int {
	flags := L.CheckInt(1)
	if flags&4 != 0 {
		L.Push(lua.LTrue)
	}
	if flags&4 == 0 {
		return 0
	}
	return 1
}

func okErrorAsFlag(L *lua.LState) int {
	var err error
	if name := L.CheckString(1); name == "" {
		err = fmt.Errorf("empty name")
	} else {
		L.Push(lua.LString(name))
	}
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	return 1
}

func okIndexAsFlag(L *lua.LState) int {
	at := -1
	for i, entry := range os.Environ() {
		if entry == L.ToString(1) {
			L.Push(lua.LNumber(i))
			at = i
			break
		}
	}
	if at < 0 {
		L.Push(lua.LNil)
	}
	return 1
}

func okEmptyListGivesNil(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for _, word := range words {
		L.Push(lua.LString(word))
		break
	}
	if len(words) == 0 {
		L.Push(lua.LNil)
	}
	return 1
}

func badErrorOverwritten(L *lua.LState) int {
	_, err := os.Stat(L.ToString(1))
	if err != nil {
		return 0
	}
	err = os.Remove(L.ToString(1))
	if err == nil {
		L.Push(lua.LTrue)
	}
	return 1 // want return-too-high
}
