package otherhandlers

import (
	"sort"

	lua "github.com/yuin/gopher-lua"
)

// The host gives the helper another list.
var scripted []func() bool

func addScripted(hook func() bool) { scripted = append(scripted, hook) }

func onScripted(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addScripted(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func runAll(hooks []func() bool) {
	for _, hook := range hooks {
		hook()
	}
}

func Start(native []func() bool) { runAll(native) }

// The host uses another bus.
type bus struct{ hooks []func() bool }

func (b *bus) add(hook func() bool) { b.hooks = append(b.hooks, hook) }

func (b *bus) emit() { b.hooks[0]() }

var scriptBus, hostBus bus

func onBus(L *lua.LState) int {
	fn := L.CheckFunction(1)
	scriptBus.add(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func Tick() { hostBus.emit() }

// The host asks for another key.
var named = map[string]func() bool{}

func name(key string, hook func() bool) { named[key] = hook }

func onName(L *lua.LState) int {
	fn := L.CheckFunction(1)
	name("script", func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func Save() { named["save"]() }

// A library calls the method, inside a callback.
var orders []func() bool

func addOrders(hook func() bool) { orders = append(orders, hook) }

func onOrders(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addOrders(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

type byScript struct{ sort.IntSlice }

func (byScript) Less(int, int) bool { return orders[0]() }

func emit(L *lua.LState) int {
	runAll(scripted)
	scriptBus.emit()
	named["script"]()
	sort.Sort(byScript{})
	return 0
}
