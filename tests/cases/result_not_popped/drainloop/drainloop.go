// Package drainloop takes results until it finds a marker that it pushed before the call.
package drainloop

import lua "github.com/yuin/gopher-lua"

func BadKeepsTheMarkerOfAFailure(L *lua.LState, jobs <-chan lua.LValue) {
	for job := range jobs {
		marker := L.NewUserData()
		L.Push(marker) // want result-not-popped
		if L.CallByParam(lua.P{Fn: job, NRet: lua.MultRet, Protect: true}) != nil {
			continue
		}
		for value := lua.LNil; value != marker; L.Pop(1) {
			value = L.Get(-1)
		}
	}
}

func OkPopsTheMarkerOfAFailure(L *lua.LState, jobs <-chan lua.LValue) {
	for job := range jobs {
		marker := L.NewUserData()
		L.Push(marker)
		if L.CallByParam(lua.P{Fn: job, NRet: lua.MultRet, Protect: true}) != nil {
			L.Pop(1)
			continue
		}
		for value := lua.LNil; value != marker; L.Pop(1) {
			value = L.Get(-1)
		}
	}
}

// The marker of a failure stays, on a state that may well end before it is full.
func BadOnANewState(jobs []lua.LValue) { // caller is assumed
	L := lua.NewState()
	for _, job := range jobs {
		marker := L.NewUserData()
		L.Push(marker)
		if L.CallByParam(lua.P{Fn: job, NRet: lua.MultRet, Protect: true}) != nil {
			continue
		}
		for {
			value := L.Get(-1)
			L.Pop(1)
			if value == marker {
				break
			}
		}
	}
}

func BadInAnInnerLoop(batches [][]lua.LValue) { // caller is assumed
	L := lua.NewState()
	defer L.Close()
	L.CallByParam(lua.P{Fn: L.GetGlobal("setup")})
	for _, jobs := range batches {
		for _, job := range jobs {
			marker := L.NewUserData()
			L.Push(marker)
			if L.CallByParam(lua.P{Fn: job, NRet: lua.MultRet, Protect: true}) != nil {
				break
			}
			for {
				value := L.Get(-1)
				L.Pop(1)
				if value == marker {
					break
				}
			}
		}
	}
}
