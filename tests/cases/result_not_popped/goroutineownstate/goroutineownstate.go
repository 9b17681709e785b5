package goroutineownstate

import (
	"log"

	lua "github.com/yuin/gopher-lua"
)

func work(L *lua.LState, name string) {
	L.CallByParam(lua.P{Fn: L.GetGlobal(name), NRet: 1})
	log.Print(L.Get(-1))
}

func OkNamedWorkerWithOwnState(names []string) {
	for _, name := range names {
		go work(lua.NewState(), name)
	}
}
