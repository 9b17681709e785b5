// Package inaloop checks the types of its arguments in a loop.
package inaloop

import lua "github.com/yuin/gopher-lua"

func expect(L *lua.LState, kinds ...lua.LValueType) {
	for i, kind := range kinds {
		L.CheckType(i+1, kind)
	}
}

func okCheckedByAHelper(L *lua.LState) int {
	expect(L, lua.LTNumber, lua.LTTable)
	L.Push(lua.LNumber(L.ToTable(2).Len()))
	return 1
}

func okCheckedInPlace(L *lua.LState) int {
	for i := 1; i <= 3; i++ {
		L.CheckTable(i)
	}
	L.Push(lua.LNumber(L.ToTable(3).Len()))
	return 1
}

func badCheckedAfterwards(L *lua.LState) int {
	L.Push(lua.LNumber(L.ToTable(2).Len())) // want unchecked-value
	expect(L, lua.LTNumber, lua.LTTable)
	return 1
}

func badLoopStartsAfterIt(L *lua.LState) int {
	var words []string
	for i := 2; i <= L.GetTop(); i++ {
		words = append(words, L.CheckString(i))
	}
	L.ToTable(1).Append(lua.LNumber(len(words))) // want unchecked-value
	return 0
}

func okLoopStartsAtIt(L *lua.LState) int {
	for i := 2; i <= L.GetTop(); i++ {
		L.CheckTable(i)
	}
	L.Push(lua.LNumber(L.ToTable(2).Len()))
	return 1
}

func okLoopCountsDown(L *lua.LState) int {
	for i := L.GetTop(); i > 0; i-- {
		L.CheckTable(i)
	}
	L.Push(lua.LNumber(L.ToTable(1).Len()))
	return 1
}

func okRangeOverThePositions(L *lua.LState) int {
	for i := range L.GetTop() {
		L.CheckTable(i + 1)
	}
	L.Push(lua.LNumber(L.ToTable(1).Len()))
	return 1
}

var positions []int

func okPositionsFromData(L *lua.LState) int {
	for _, at := range positions {
		L.CheckTable(at)
	}
	L.Push(lua.LNumber(L.ToTable(1).Len()))
	return 1
}

func badOnlyTheLastIsChecked(L *lua.LState) int {
	done := L.CheckFunction(L.GetTop())
	L.ToTable(1).Append(done) // want unchecked-value
	return 0
}

func okTheLastIsThatOne(L *lua.LState) int {
	top := L.GetTop()
	if top != 2 {
		return 0
	}
	L.CheckTable(top)
	L.Push(lua.LNumber(L.ToTable(2).Len()))
	return 1
}

func badUseInALoopIsNoTest(L *lua.LState) int {
	total := 0
	for i := 1; i < L.GetTop(); i++ {
		total += L.ToTable(i).Len() // want unchecked-value
	}
	L.ToUserData(2).Value = total // want unchecked-value
	return 0
}

func expectFrom(L *lua.LState, first int, kind lua.LValueType) {
	for i := first; i <= L.GetTop(); i++ {
		L.CheckType(i, kind)
	}
}

func badHelperStartsAfterIt(L *lua.LState) int {
	expectFrom(L, 2, lua.LTString)
	L.Push(lua.LNumber(L.ToTable(1).Len())) // want unchecked-value
	return 1
}

func okTheLastOfAFew(L *lua.LState) int {
	top := L.GetTop()
	if top < 1 || top > 2 {
		return 0
	}
	L.CheckTable(top)
	if top == 1 {
		println(L.ToTable(1).Len())
	} else {
		println(L.ToTable(2).Len())
	}
	return 0
}

func okTestedInACopy(L *lua.LState) int {
	given := make([]lua.LValue, L.GetTop())
	for i := range given {
		given[i] = L.Get(i + 1)
	}
	if len(given) > 0 && given[0].Type() == lua.LTTable {
		println(L.ToTable(1).Len())
	}
	return 0
}
