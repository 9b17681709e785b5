// NRet is the number of arguments, while exactly one result is read and popped.
package main

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

func BadInvoke(L *lua.LState, name string, values ...lua.LValue) lua.LValue {
	L.CallByParam(lua.P{Fn: L.GetGlobal(name), NRet: len(values)}, values...) // want result-not-popped
	answer := L.Get(-1)                                                       // want read-missing-result
	L.Pop(1)
	return answer
}

func OkInvoke(L *lua.LState, name string, values ...lua.LValue) lua.LValue {
	L.CallByParam(lua.P{Fn: L.GetGlobal(name), NRet: 1}, values...)
	answer := L.Get(-1)
	L.Pop(1)
	return answer
}

func main() {
	L := lua.NewState()
	defer L.Close()
	L.DoString(`function area(w, h) return w * h end`)
	fmt.Println("OkInvoke:", OkInvoke(L, "area", lua.LNumber(2), lua.LNumber(4)), L.GetTop())
	fmt.Println("BadInvoke:", BadInvoke(L, "area", lua.LNumber(2), lua.LNumber(4)), L.GetTop())
}

// Output on gopher-lua v1.1.2:
//
//	OkInvoke: 8 0
//	BadInvoke: nil 1
