// Package waitgroup has a callback that waits for its goroutines, so its frame outlasts them.
package waitgroup

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

func okWaits(L *lua.LState) int {
	fn, results := L.CheckFunction(1), L.NewTable()
	var group sync.WaitGroup
	var turn sync.Mutex
	for range L.CheckInt(2) {
		group.Add(1)
		go func() { // caller is assumed
			defer group.Done()
			turn.Lock()
			defer turn.Unlock()
			L.CallByParam(lua.P{Fn: fn, NRet: 1})
			results.Append(L.Get(-1))
		}()
	}
	group.Wait()
	L.Push(results)
	return 1
}
