// Package handedvalue gives the state to code out of sight after a call.
package handedvalue

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

type View struct {
	L     *lua.LState
	build func(*lua.LState, lua.LValue) string
}

// What gets the value has no use for its slot.
func (v *View) BadHandsOverTheValue() string {
	v.L.CallByParam(lua.P{Fn: v.L.GetGlobal("view"), NRet: 1}) // want result-not-popped
	tree := v.L.Get(-1)
	return v.build(v.L, tree)
}

func (v *View) OkLetsALibraryPop() string { // caller is undecided
	v.L.CallByParam(lua.P{Fn: v.L.GetGlobal("view"), NRet: 1})
	if v.L.Get(-1) == lua.LNil {
		v.L.Pop(1)
		return ""
	}
	return luakit.PopText(v.L)
}
