// The state is an element of a slice.
package main

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

func fresh() *lua.LState {
	L := lua.NewState()
	L.DoString(`function ping() return 1 end`)
	return L
}

func OkIndexed(vms []*lua.LState) {
	for n := range vms {
		if vms[n].CallByParam(lua.P{Fn: vms[n].GetGlobal("ping"), NRet: 1, Protect: true}) != nil {
			return
		}
		vms[n].Pop(1)
	}
}

func OkAssignedThenIndexed(take func() *lua.LState) []*lua.LState {
	vms := make([]*lua.LState, 2)
	for n := range vms {
		vms[n] = take()
		if vms[n].CallByParam(lua.P{Fn: vms[n].GetGlobal("ping"), NRet: 1, Protect: true}) != nil {
			return nil
		}
		vms[n].Pop(1)
	}
	return vms
}

func BadIndexed(vms []*lua.LState) {
	for n := range vms {
		if vms[n].CallByParam(lua.P{Fn: vms[n].GetGlobal("ping"), NRet: 1, Protect: true}) != nil { // want result-not-popped
			return
		}
		_ = vms[n].Get(-1)
	}
}

func main() {
	vms := OkAssignedThenIndexed(fresh)
	fmt.Println("OkAssignedThenIndexed: top", vms[0].GetTop())
	OkIndexed(vms)
	fmt.Println("OkIndexed: top", vms[0].GetTop())
	BadIndexed(vms)
	fmt.Println("BadIndexed: top", vms[0].GetTop())
}

// Output on gopher-lua v1.1.2:
//
//	OkAssignedThenIndexed: top 0
//	OkIndexed: top 0
//	BadIndexed: top 1
