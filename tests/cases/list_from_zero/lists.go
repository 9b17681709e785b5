package lists

import (
	"os"

	"example.com/elsewhere/feed"
	lua "github.com/yuin/gopher-lua"
)

func badCounted(L *lua.LState, sizes []int) *lua.LTable {
	list := L.NewTable()
	for i := 0; i < len(sizes); i++ {
		L.RawSetInt(list, i, lua.LNumber(sizes[i])) // want list-from-zero
	}
	return list
}

func badAsNumber(L *lua.LState, sizes [3]int) *lua.LTable {
	list := L.NewTable()
	for i, size := range sizes {
		list.RawSet(lua.LNumber(i), lua.LNumber(size)) // want list-from-zero
	}
	return list
}

// Its type is out of sight, but the table is made with room for a list.
func badMadeAsList(L *lua.LState, page *feed.Page) *lua.LTable {
	list := L.CreateTable(len(page.Titles), 0)
	for i, title := range page.Titles {
		list.RawSetInt(i, lua.LString(title)) // want list-from-zero
	}
	return list
}

func okMayBeMap(L *lua.LState, page *feed.Page) *lua.LTable {
	byID := L.NewTable()
	for id, title := range page.ByID {
		byID.RawSetInt(id, lua.LString(title))
	}
	return byID
}

func okMoved(L *lua.LState, sizes []int) *lua.LTable {
	list := L.NewTable()
	for i, size := range sizes {
		i++
		list.RawSetInt(i, lua.LNumber(size))
	}
	return list
}

func okFromOne(L *lua.LState, sizes []int) *lua.LTable {
	list := L.NewTable()
	for i := 1; i < len(sizes); i++ {
		list.RawSetInt(i, lua.LNumber(sizes[i]))
	}
	return list
}

func okSkipsTheFirst(L *lua.LState, groups []int) *lua.LTable {
	list := L.NewTable()
	for i, group := range groups {
		if i > 0 {
			list.RawSetInt(i, lua.LNumber(group))
		}
	}
	return list
}

func okElementIsTheKey(L *lua.LState, ids []int) *lua.LTable {
	set := L.NewTable()
	for i, id := range ids {
		set.RawSetInt(id, lua.LNumber(i))
	}
	return set
}

func okLikeLuasArg(L *lua.LState) {
	arg := L.NewTable()
	for i, word := range os.Args {
		arg.RawSetInt(i, lua.LString(word))
	}
	L.SetGlobal("arg", arg)
}

func okCommandLineForHook(L *lua.LState, hook lua.LValue, words []string) {
	arg := L.NewTable()
	for i, word := range words {
		L.SetTable(arg, lua.LNumber(i), lua.LString(word))
	}
	L.CallByParam(lua.P{Fn: hook}, arg)
}

func okPublishedAsArg(L *lua.LState, words []string) {
	table := L.NewTable()
	for i, word := range words {
		table.RawSetInt(i, lua.LString(word))
	}
	L.SetGlobal("arg", table)
}

func badWithNoState(list *lua.LTable, sizes []int) {
	for i, size := range sizes {
		list.RawSetInt( // want list-from-zero
			i, // the position
			lua.LNumber(size),
		)
	}
}
