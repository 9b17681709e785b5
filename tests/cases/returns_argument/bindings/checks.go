package bindings

import (
	"os"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func okTopTestedBeforePush(L *lua.LState) int {
	c := checkClient(L)
	setter := L.GetTop() > 1
	if setter {
		c.name = L.CheckString(2)
	} else {
		L.Push(lua.LString(c.name))
	}
	if setter {
		return 0
	}
	return 1
}

func okNilArgumentTwice(L *lua.LState) int {
	value := L.Get(1)
	if value == lua.LNil {
		L.Push(lua.LFalse)
	}
	if value.Type() != lua.LTNil {
		L.Push(lua.LTrue)
	}
	return 1
}

func okEveryLuaType(L *lua.LState) int {
	switch L.Get(1).Type() {
	case lua.LTNil, lua.LTBool, lua.LTNumber, lua.LTString:
		L.Push(lua.LString("value"))
	case lua.LTFunction, lua.LTUserData, lua.LTThread, lua.LTTable, lua.LTChannel:
		L.Push(lua.LString("reference"))
	}
	return 1
}

func okCheckTypesThenType(L *lua.LState) int {
	L.CheckTypes(1, lua.LTNumber, lua.LTString)
	switch L.Get(1).Type() {
	case lua.LTNumber:
		L.Push(lua.LTrue)
	case lua.LTString:
		L.Push(lua.LFalse)
	}
	return 1
}

func okCheckedTableIsNotNil(L *lua.LState) int {
	if table := L.CheckTable(1); table != nil {
		L.Push(lua.LNumber(table.Len()))
	}
	return 1
}

func okNewTableIsNotNil(L *lua.LState) int {
	table := L.NewTable()
	if table == nil {
		return 1
	}
	L.Push(table)
	return 1
}

func badOptionalWithoutDefault(L *lua.LState) int {
	if table := L.OptTable(1, nil); table != nil {
		L.Push(table)
	}
	return 1 // want return-too-high
}

func okCheckProvesTop(L *lua.LState) int {
	L.CheckString(2)
	if L.GetTop() < 2 {
		return 1
	}
	return 0
}

func okLengthIsNotNegative(L *lua.LState) int {
	n := L.CheckTable(1).Len()
	if n == 0 {
		L.Push(lua.LNil)
	} else if n > 0 {
		L.Push(lua.LNumber(n))
	}
	return 1
}

func okClamped(L *lua.LState) int {
	n := L.OptInt(1, 1)
	if n < 1 {
		n = 1
	} else if n > 2 {
		n = 2
	}
	switch n {
	case 1:
		L.Push(lua.LTrue)
	case 2:
		L.Push(lua.LFalse)
	}
	return 1
}

func okLowerCasedTwice(L *lua.LState) int {
	mode := strings.ToLower(L.CheckString(1))
	n := 0
	switch mode {
	case "size":
		n = 2
	case "width", "height":
		n = 1
	}
	if mode == "size" || mode == "width" {
		L.Push(lua.LNumber(80))
	}
	if mode == "size" || mode == "height" {
		L.Push(lua.LNumber(24))
	}
	return n
}

func okCollectsProblems(L *lua.LState) int {
	var problems []string
	if name := L.CheckString(1); name == "" {
		problems = append(problems, "empty")
	} else {
		L.Push(lua.LString(name))
	}
	if len(problems) > 0 {
		return 0
	}
	return 1
}

func okUnreachableIsMarked(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(lua.LTrue)
	} else {
		L.Panic(L)
	}
	return 1
}

func okTestHelperStops(t *testing.T) lua.LGFunction {
	return func(L *lua.LState) int {
		if dir, err := os.Getwd(); err != nil {
			t.Fatalf("%v", err)
		} else {
			L.Push(lua.LString(dir))
		}
		return 1
	}
}

func okRaisesWithPushedMessage(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.Push(lua.LString("no input"))
		L.Error(L.Get(-1), 1)
	}
	return 0
}

func count(on bool) int {
	if on {
		return 1
	}
	return 0
}

func okCountFromFlag(L *lua.LState) int {
	value, ok := os.LookupEnv(L.CheckString(1))
	if ok {
		L.Push(lua.LString(value))
	}
	return count(ok)
}
