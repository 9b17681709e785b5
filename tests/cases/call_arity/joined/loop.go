package joined

import lua "github.com/yuin/gopher-lua"

func oneLabel(yield func(string) bool) { yield("label") }

// Nothing shows how often the loop runs, so nothing shows which slot is called.
func badCallsWhatALoopPushed(L *lua.LState) int { // is undecided // caller is undecided
	top := L.GetTop()
	for label := range oneLabel {
		L.Push(lua.LString(label))
	}
	L.Push(L.GetGlobal("hook"))
	L.Call(1, lua.MultRet)
	return L.GetTop() - top
}
