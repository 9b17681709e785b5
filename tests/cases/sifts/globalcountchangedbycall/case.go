// A call that a slice leaves out changes the package variable that gives a count.
package globalcountchangedbycall

import (
	lua "github.com/yuin/gopher-lua"
)

var pending int

func addPending() {
	pending++
}

func popsAChangedCount(L *lua.LState) { // caller is assumed
	L.Push(L.GetGlobal("f"))
	L.Call(0, 1)
	pending = 1
	addPending()
	L.Pop(pending)
}
