package siblingliteral

import (
	"net/http"

	lua "github.com/yuin/gopher-lua"
)

// The handler names only the two literals beside it.
func Serve(L *lua.LState) {
	ask := func() {
		L.CallByParam(lua.P{Fn: L.GetGlobal("handle"), NRet: 1})
	}
	drop := func() { L.Pop(2) }
	http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
		ask()
		drop() // want pop-underflow
	})
}
