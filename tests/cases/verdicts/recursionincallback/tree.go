package recursionincallback

import lua "github.com/yuin/gopher-lua"

type node struct{ left *node }

func accepts(L *lua.LState) bool { // caller is assumed
	L.CallByParam(lua.P{Fn: L.GetGlobal("accept"), NRet: 1})
	return L.ToBool(-1)
}

func visit(L *lua.LState, n *node) {
	if accepts(L) {
		descend(L, n)
	}
}

func descend(L *lua.LState, n *node) {
	if n.left != nil {
		visit(L, n.left)
	}
}

func walk(L *lua.LState) int {
	visit(L, L.CheckUserData(1).Value.(*node))
	return 0
}
