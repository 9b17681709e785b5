// Package texts covers branches that agree because of what a string holds.
package texts

import (
	"fmt"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okEmptyAndLength(L *lua.LState) int {
	name := L.OptString(1, "")
	if name != "" {
		L.Push(lua.LString(name))
	}
	if len(name) < 1 {
		return 0
	}
	return 1
}

func badEmptyAndLength(L *lua.LState) int {
	name := L.OptString(1, "")
	if name != "" {
		L.Push(lua.LString(name))
	}
	if len(name) < 2 {
		return 0 // want return-too-low
	}
	return 1
}

func okConstantIsNotEmpty(L *lua.LState) int {
	mode := L.OptString(1, "")
	if mode == "" {
		L.Push(lua.LString("r"))
	}
	if mode == "append" {
		L.Push(lua.LString("a"))
		return 1
	}
	if mode != "" {
		L.Push(lua.LString("w"))
	}
	return 1
}

func okMessageOfAnError(L *lua.LState) int {
	problem := ""
	if dir, err := os.Getwd(); err != nil {
		problem = err.Error()
	} else {
		L.Push(lua.LString(dir))
	}
	if problem != "" {
		L.Push(lua.LNil)
		L.Push(lua.LString(problem))
		return 2
	}
	return 1
}

func okFormattedMessage(L *lua.LState) int {
	var problem string
	if port := L.CheckInt(1); port > 65535 {
		problem = fmt.Sprintf("port %d is too high", port)
	} else {
		L.Push(lua.LNumber(port))
	}
	if problem == "" {
		return 1
	}
	L.Push(lua.LNil)
	L.Push(lua.LString(problem))
	return 2
}

func okJoinedMessage(L *lua.LState) int {
	var problem string
	name := L.CheckString(1)
	if value, found := os.LookupEnv(name); found {
		L.Push(lua.LString(value))
	} else {
		problem = name + " is not set"
	}
	if len(problem) > 0 {
		L.RaiseError("%s", problem)
	}
	return 1
}

func badMessageLeftOut(L *lua.LState) int {
	var problem string
	if value, found := os.LookupEnv("HOME"); found {
		L.Push(lua.LString(value))
	} else {
		problem = "no home"
	}
	if problem != "" {
		L.Push(lua.LString(problem))
		return 2 // want return-too-high
	}
	return 1
}

func okSamePrefixTwice(L *lua.LState) int {
	target := L.CheckString(1)
	L.Push(lua.LString(target))
	if strings.HasPrefix(target, "unix:") {
		L.Push(lua.LTrue)
	}
	if strings.HasPrefix(target, "unix:") {
		return 2
	}
	return 1
}

func okIndexIsAtLeastMinusOne(L *lua.LState) int {
	at := strings.Index(L.CheckString(1), L.CheckString(2))
	if at >= 0 {
		L.Push(lua.LNumber(at + 1))
	}
	if at == -1 {
		L.Push(lua.LNil)
	}
	return 1
}

func badIndexMayBeZero(L *lua.LState) int {
	at := strings.Index(L.CheckString(1), L.CheckString(2))
	if at > 0 {
		L.Push(lua.LNumber(at + 1))
	}
	if at == -1 {
		L.Push(lua.LNil)
	}
	return 1 // want returns-argument
}

func okCompareHasThreeAnswers(L *lua.LState) int {
	switch strings.Compare(L.CheckString(1), L.CheckString(2)) {
	case -1:
		L.Push(lua.LString("less"))
	case 0:
		L.Push(lua.LString("equal"))
	case 1:
		L.Push(lua.LString("greater"))
	}
	return 1
}

func badCompareMayTie(L *lua.LState) int {
	order := strings.Compare(L.CheckString(1), L.CheckString(2))
	if order < 0 {
		L.Push(lua.LString("less"))
	} else if order > 0 {
		L.Push(lua.LString("greater"))
	}
	return 1 // want returns-argument
}

func badOrderOfText(L *lua.LState) int {
	L.Push(lua.LTrue)
	if version := L.CheckString(1); version < "2" {
		L.Push(lua.LString("deprecated"))
	}
	return 1 // want return-too-low
}

func okLuaStringIsNotNil(L *lua.LState) int {
	var value lua.LValue = lua.LNil
	if L.ToBool(1) {
		value = lua.LString("on")
		L.Push(value)
	}
	if value == lua.LNil {
		return 0
	}
	return 1
}

func okNewTableIsNotNil(L *lua.LState) int {
	var value lua.LValue = lua.LNil
	if L.ToBool(1) {
		value = L.NewTable()
		L.Push(value)
	}
	if value.Type() == lua.LTNil {
		return 0
	}
	return 1
}

func okDefaultTableIsNotNil(L *lua.LState) int {
	options := L.OptTable(1, L.NewTable())
	if options != nil {
		L.Push(options)
	}
	return 1
}

func badDefaultTableIsNil(L *lua.LState) int {
	options := L.OptTable(1, nil)
	if options != nil {
		L.Push(options)
	}
	return 1 // want return-too-high
}

func okComplaintIsAppended(L *lua.LState) int {
	complaints, name := "", L.CheckString(1)
	if L.ToBool(2) {
		L.Push(lua.LString(name))
	} else {
		complaints += "unknown: " + name
	}
	if complaints != "" {
		L.RaiseError("%s", complaints)
	}
	return 1
}
