package nils

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

func badOptionalBecomesRequired(L *lua.LState) int {
	if L.Get(1) != nil { // want compare-go-nil
		fmt.Println(L.CheckString(1))
	}
	return 0
}

func badPrintsNil(L *lua.LState) int {
	title := L.CheckTable(1).RawGetString("title")
	if nil != title { // want compare-go-nil
		fmt.Println(title.String())
	}
	return 0
}

func badNeverMissing(L *lua.LState) (lua.LValue, error) {
	hook := L.GetGlobal("hook")
	if hook == nil { // want compare-go-nil
		return nil, errors.New("no hook")
	}
	return hook, nil
}

func okBothTests(L *lua.LState) int {
	if L.GetGlobal("hook") != nil && L.GetGlobal("hook") != lua.LNil {
		fmt.Println("set")
	}
	return 0
}

func okTypeIsTestedNext(L *lua.LState) int {
	if title := L.GetField(L.Get(1), "title"); title != nil && title.Type() == lua.LTString {
		fmt.Println(title.String())
	}
	return 0
}

func okSameEitherWay(L *lua.LState) int {
	hook := L.GetGlobal("hook")
	if hook == nil {
		hook = lua.LNil
	}
	L.Push(hook)
	return 1
}

func okUnsetOnOnePath(L *lua.LState) int {
	var title lua.LValue
	if L.GetTop() > 0 {
		title = L.Get(1)
	}
	if title != nil {
		fmt.Println(title.String())
	}
	return 0
}

func okPointersCanBeNil(L *lua.LState) int {
	if options := L.OptTable(1, nil); options != nil {
		fmt.Println(options.Len())
	}
	return 0
}
