// Package suppliedonfailure has a helper that takes its caller's slot when the call fails.
package suppliedonfailure

import lua "github.com/yuin/gopher-lua"

func okDropsTheDraft(L *lua.LState) { // caller is assumed
	if L.CallByParam(lua.P{Fn: L.GetGlobal("approve"), Protect: true}) != nil {
		L.Pop(1)
	}
}

func Approved(L *lua.LState, draft lua.LValue) bool {
	top := L.GetTop()
	defer L.SetTop(top)
	L.Push(draft)
	okDropsTheDraft(L)
	return L.GetTop() > top
}
