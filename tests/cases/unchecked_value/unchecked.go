package unchecked

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

func badOncePerValue(L *lua.LState) int {
	options := L.ToTable(1)
	fmt.Println(options.RawGetString("a")) // want unchecked-value
	fmt.Println(options.RawGetString("b"))
	return 0
}

func badField(L *lua.LState) int {
	fmt.Println(L.ToUserData(1).Value) // want unchecked-value
	return 0
}

func size(list *lua.LTable) int { return list.Len() }

func badInHelper(L *lua.LState) int {
	fmt.Println(size(L.ToTable(1))) // want unchecked-value
	return 0
}

func sizeOrZero(list *lua.LTable) int {
	if list == nil {
		return 0
	}
	return list.Len()
}

func okHelperTests(L *lua.LState) int {
	fmt.Println(sizeOrZero(L.ToTable(1)))
	return 0
}

func badFirstName(L *lua.LState) string {
	return L.ToTable(1).RawGetString("name").String() // want unchecked-value
}

func okCallsFaultyHelper(L *lua.LState) int {
	fmt.Println(badFirstName(L))
	return 0
}

func okCallerHasChecked(L *lua.LState) string { return L.ToTable(1).RawGetString("id").String() }

func okChecksForItsHelper(L *lua.LState) int {
	L.CheckType(1, lua.LTTable)
	fmt.Println(okCallerHasChecked(L))
	return 0
}

func okNilTest(L *lua.LState) int {
	if list := L.ToTable(1); list != nil && list.Len() > 0 {
		fmt.Println(list.RawGetInt(1))
	}
	return 0
}

func okCheckedInAnotherLoop(L *lua.LState) int {
	for i := 1; i <= L.GetTop(); i++ {
		L.CheckTable(i)
	}
	for i := 1; i <= L.GetTop(); i++ {
		fmt.Println(L.ToTable(i).Len())
	}
	return 0
}

func okMetamethod(L *lua.LState) int {
	L.Push(lua.LString(fmt.Sprint(L.ToUserData(1).Value)))
	return 1
}

func Install(L *lua.LState, meta *lua.LTable) {
	L.SetField(meta, "__tostring", L.NewFunction(okMetamethod))
}

func badResult(L *lua.LState, fn lua.LValue) int {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	list := L.ToTable(-1)
	L.Pop(1)
	if list.Type() == lua.LTNil {
		return 0
	}
	return list.Len() // want unchecked-value
}

func okResultIsTested(L *lua.LState, fn lua.LValue) int {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer L.Pop(1)
	if L.Get(-1).Type() != lua.LTTable {
		return 0
	}
	return L.ToTable(-1).Len()
}

func fresh(L *lua.LState) int {
	L.Push(L.NewTable())
	return 1
}

func okGoFilledIt(L *lua.LState) bool {
	L.CallByParam(lua.P{Fn: L.NewFunction(fresh), NRet: 1})
	defer L.Pop(1)
	return L.ToTable(-1).Len() > 0
}

func badTableAt(L *lua.LState, position int) *lua.LTable {
	return L.ToTable(position) // want unchecked-value
}

func okFirstUser(L *lua.LState) int {
	fmt.Println(badTableAt(L, 1).Len())
	return 0
}

func okSecondUser(L *lua.LState) int {
	fmt.Println(badTableAt(L, 2).Len())
	return 0
}

func okOptionalTable(L *lua.LState, position int) *lua.LTable { return L.ToTable(position) }

func okTestsWhatItGets(L *lua.LState) int {
	if options := okOptionalTable(L, 1); options != nil {
		fmt.Println(options.Len())
	}
	return 0
}
