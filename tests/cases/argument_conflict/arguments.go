package arguments

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

type point struct{ x, y int }

func checkPoint(L *lua.LState) *point { return L.CheckUserData(1).Value.(*point) }

func badForgetsSelf(L *lua.LState) int {
	p := checkPoint(L)
	p.x = L.CheckInt(1) // want argument-conflict
	return 0
}

func okSelfTwice(L *lua.LState) int {
	box := L.CheckUserData(1)
	p := checkPoint(L)
	fmt.Println(box, p)
	return 0
}

func badInBranch(L *lua.LState) int {
	name := L.OptString(1, "")
	if L.Get(2) != lua.LNil {
		fmt.Println(name, L.OptBool(1, false)) // want argument-conflict
	}
	return 0
}

func badTwoVariables(L *lua.LState) int {
	width := float64(L.CheckNumber(1))
	height := float64(L.CheckNumber(1)) // want argument-conflict
	L.Push(lua.LNumber(width * height))
	return 1
}

func badTwoFields(L *lua.LState) int {
	fmt.Println(point{
		x: L.ToInt(1),
		y: L.ToInt(1), // want argument-conflict
	})
	return 0
}

func okDerived(L *lua.LState) int {
	name := L.CheckString(1)
	loud := strings.ToUpper(L.CheckString(1))
	file := L.CheckString(1) + ".lua"
	fmt.Println(name, loud, file)
	return 0
}

func okFirstIsDoneWith(L *lua.LState) int {
	probe := L.CheckString(1)
	if probe == "" {
		return 0
	}
	name := L.CheckString(1)
	fmt.Println(name)
	return 0
}

func okTriesConversions(L *lua.LState) int {
	list, text := L.ToTable(1), L.ToString(1)
	fmt.Println(list, text)
	return 0
}

func okEarlyReturn(L *lua.LState) int {
	if L.GetTop() == 1 {
		fmt.Println(L.CheckString(1))
		return 0
	}
	fmt.Println(L.CheckTable(1), L.CheckString(2))
	return 0
}

func okOppositeTests(L *lua.LState) int {
	short := L.GetTop() == 1
	if short {
		fmt.Println(L.CheckString(1))
	}
	if !short {
		fmt.Println(L.CheckTable(1))
	}
	return 0
}

func nameIfText(L *lua.LState) string {
	if L.Get(1).Type() != lua.LTString {
		return ""
	}
	return L.CheckString(1)
}

func okHelperOnlyTries(L *lua.LState) int {
	if nameIfText(L) == "" {
		fmt.Println(L.CheckTable(1))
	}
	return 0
}

func okFrameMoves(L *lua.LState) int {
	p := checkPoint(L)
	L.Remove(1)
	p.x = L.CheckInt(1)
	return 0
}

func badCaseReadsAnother(L *lua.LState) int {
	fmt.Println(L.Get(1))
	switch L.Get(2).Type() {
	case lua.LTString:
		fmt.Println(L.CheckString(2))
	case lua.LTTable:
		fmt.Println(L.CheckTable(1)) // want argument-conflict
	}
	return 0
}

func okCasesReadBoth(L *lua.LState) int {
	fmt.Println(L.Get(1))
	switch other := L.Get(2).(type) {
	case lua.LString:
		fmt.Println(other)
	case *lua.LTable:
		other.Append(L.Get(1))
	case *lua.LNilType:
		fmt.Println(L.Get(1))
	default:
		fmt.Println(L.Get(1))
	}
	return 0
}

type host struct{ vm *lua.LState }

func (h *host) okRefilledBetween(fill func(*lua.LState)) {
	fmt.Println(h.vm.CheckTable(1))
	fill(h.vm)
	fmt.Println(h.vm.CheckInt(1))
}

func okRightOfAnd(L *lua.LState) int {
	if L.GetTop() == 1 && L.CheckString(1) == "all" {
		return 0
	}
	fmt.Println(L.OptTable(1, nil))
	return 0
}

func badAfterManyBranches(L *lua.LState) int {
	var a, b, c, d, e, f *string
	if text := L.OptString(1, ""); text != "" {
		a = &text
	}
	if text := L.OptString(2, ""); text != "" {
		b = &text
	}
	if text := L.OptString(3, ""); text != "" {
		c = &text
	}
	if text := L.OptString(4, ""); text != "" {
		d = &text
	}
	if text := L.OptString(5, ""); text != "" {
		e = &text
	}
	last := L.OptString(6, "")
	if last != "" {
		f = &last
	}
	fmt.Println(a, b, c, d, e, f, L.OptBool(6, false)) // want argument-conflict
	return 0
}
