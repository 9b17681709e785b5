package correlated

import (
	"path/filepath"

	lua "github.com/yuin/gopher-lua"
)

func okCheckedEarlier(L *lua.LState) int {
	unit := L.CheckString(1)
	if unit != "s" && unit != "ms" {
		L.ArgError(1, "unknown unit")
	}
	switch unit {
	case "s":
		L.Push(lua.LNumber(1))
	case "ms":
		L.Push(lua.LNumber(1000))
	}
	return 1
}

func badCheckAllowsMore(L *lua.LState) int {
	unit := L.ToString(1)
	if unit != "s" && unit != "ms" && unit != "us" {
		L.ArgError(1, "unknown unit")
	}
	switch unit {
	case "s":
		L.Push(lua.LNumber(1))
	case "ms":
		L.Push(lua.LNumber(1000))
	}
	return 1 // want return-too-high
}

func okCheckOption(L *lua.LState) int {
	switch L.CheckOption(1, []string{"lower", "upper"}) {
	case 0:
		L.Push(lua.LString("a"))
	case 1:
		L.Push(lua.LString("A"))
	}
	return 1
}

var whences = []string{"set", "end"}

func badCheckOption(L *lua.LState) int {
	switch L.CheckOption(1, []string{"lower", "upper", "title"}) {
	case 0:
		L.Push(lua.LString("a"))
	case 1:
		L.Push(lua.LString("A"))
	}
	return 1 // want returns-argument
}

func okCheckTypes(L *lua.LState) int {
	L.CheckTypes(1, lua.LTString, lua.LTTable)
	switch v := L.Get(1).(type) {
	case lua.LString:
		L.Push(lua.LNumber(len(v)))
	case *lua.LTable:
		L.Push(lua.LNumber(v.Len()))
	}
	return 1
}

func okTypeThenAssertion(L *lua.LState) int {
	value := L.Get(1)
	if value.Type() != lua.LTTable {
		return 0
	}
	if table, ok := value.(*lua.LTable); ok {
		L.Push(lua.LNumber(table.Len()))
	}
	return 1
}

func okArgumentCount(L *lua.LState) int {
	if L.GetTop() < 1 || L.GetTop() > 2 {
		L.RaiseError("one or two arguments expected")
	}
	switch L.GetTop() {
	case 1:
		L.Push(L.Get(1))
	case 2:
		L.Push(L.Get(2))
	}
	return 1
}

// The first push changes what the second GetTop sees.
func badTopAskedAgain(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.Push(lua.LNil)
	}
	if L.GetTop() == 0 {
		return 1
	}
	return 0 // want return-too-low
}

func okDefaultArgument(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.Push(lua.LString("."))
	}
	L.Push(lua.LString(filepath.Clean(L.CheckString(1))))
	return 1
}

func okRemainder(L *lua.LState) int {
	switch len(L.CheckString(1)) % 2 {
	case 0:
		L.Push(lua.LString("even"))
	case 1:
		L.Push(lua.LString("odd"))
	}
	return 1
}

func okNestedSwitch(L *lua.LState) int {
	switch key := L.CheckString(2); key {
	case "x", "y":
		if key == "x" {
			L.Push(lua.LNumber(1))
		} else if key == "y" {
			L.Push(lua.LNumber(2))
		}
	default:
		L.Push(lua.LNil)
	}
	return 1
}

type level int

const (
	low level = iota
	medium
	high
)

var threshold level

func setThreshold(to level) { threshold = to }

func okEveryConstant(L *lua.LState) int { // is assumed
	switch threshold {
	case low:
		L.Push(lua.LString("low"))
	case medium:
		L.Push(lua.LString("medium"))
	case high:
		L.Push(lua.LString("high"))
	}
	return 1
}

func badConstantMissing(L *lua.LState) int {
	switch threshold {
	case low:
		L.Push(lua.LString("low"))
	case high:
		L.Push(lua.LString("high"))
	}
	return 1 // want return-too-high
}

func checkAxis(L *lua.LState) string {
	axis := L.CheckString(1)
	switch axis {
	case "x", "y":
	default:
		L.ArgError(1, "x or y expected")
	}
	return axis
}

func okCheckedByHelper(L *lua.LState) int {
	switch checkAxis(L) {
	case "x":
		L.Push(lua.LNumber(1))
	case "y":
		L.Push(lua.LNumber(2))
	}
	return 1
}

func validAxis(axis string) bool { return axis == "x" || axis == "y" }

func okCheckedByPredicate(L *lua.LState) int {
	axis := L.CheckString(1)
	if !validAxis(axis) {
		return 0
	}
	switch axis {
	case "x":
		L.Push(lua.LNumber(1))
	case "y":
		L.Push(lua.LNumber(2))
	}
	return 1
}
