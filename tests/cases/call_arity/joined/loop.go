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

func pushWords(L *lua.LState, words []string) int {
	if len(words) == 0 {
		return 0
	}
	L.Push(lua.LString(words[0]))
	return pushWords(L, words[1:]) + 1
}

// Only the number of the helper's pushes is known, and not what they are.
func BadCallsTheLastWord(L *lua.LState, words []string) { // caller is undecided
	defer L.SetTop(L.GetTop())
	L.Push(L.GetGlobal("outer"))
	pushWords(L, words)
	L.Push(L.GetGlobal("hook"))
	L.Call(1, 0)
}

func OkPassesTheWords(L *lua.LState, words []string) { // caller is balanced
	L.Push(L.GetGlobal("outer"))
	count := pushWords(L, words)
	L.Push(L.GetGlobal("hook"))
	L.Call(count+1, 0)
}
