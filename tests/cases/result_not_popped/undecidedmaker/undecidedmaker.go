// Package undecidedmaker has closures in functions that cannot be followed.
package undecidedmaker

import lua "github.com/yuin/gopher-lua"

func BadDrawsEveryFrame(quit *bool, names []string) { // caller is undecided
	L := lua.NewState()
	defer L.Close()
	draw := func() {
		L.CallByParam(lua.P{Fn: L.GetGlobal("status"), NRet: 1}) // want result-not-popped
		println(L.ToString(-1))
	}
	for range names {
		L.Push(lua.LNil)
		defer L.Pop(1)
	}
	for !*quit {
		draw()
	}
}

func OkResetsEveryFrame(quit *bool, names []string) { // caller is undecided
	L := lua.NewState()
	defer L.Close()
	draw := func() { // caller is undecided
		L.CallByParam(lua.P{Fn: L.GetGlobal("status"), NRet: 1})
		println(L.ToString(-1))
	}
	for range names {
		L.Push(lua.LNil)
		defer L.Pop(1)
	}
	for !*quit {
		draw()
		L.SetTop(len(names))
	}
}

func OkClosureTakesWhatWasPushedForIt(names []string) { // caller is undecided
	L := lua.NewState()
	notify := func() { // caller is assumed
		L.CallByParam(lua.P{Fn: L.GetGlobal("notify")})
		println(L.ToString(-1))
	}
	for _, name := range names {
		L.Push(lua.LString(name))
		defer L.Pop(1)
		notify()
	}
}
