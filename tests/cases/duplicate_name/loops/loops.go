// Package loops registers names in a loop, and one of them again.
package loops

import lua "github.com/yuin/gopher-lua"

func open(L *lua.LState) int   { return 0 }
func shut(L *lua.LState) int   { return 0 }
func lock(L *lua.LState) int   { return 0 }
func refuse(L *lua.LState) int { return 0 }

func refusal(name string) lua.LGFunction {
	return func(L *lua.LState) int {
		L.RaiseError("%s is not allowed", name)
		return 0
	}
}

type entry struct {
	name     string
	function lua.LGFunction
}

var common = []entry{{"open", open}, {"shut", shut}}

func BadReplacesAnEntryOfAList(L *lua.LState) {
	for _, each := range []entry{{"open", open}, {"shut", shut}} {
		L.Register(each.name, each.function)
	}
	L.Register("open", lock)   // want duplicate-name
	L.Register("shut", refuse) // miss duplicate-name
}

func BadReplacesAnEntryOfAMap(L *lua.LState) {
	functions := map[string]lua.LGFunction{"open": open, "shut": shut}
	for name, function := range functions {
		L.Register(name, function)
	}
	L.Register("shut", lock) // miss duplicate-name
}

func OkReplacesAnEntryOfASharedList(L *lua.LState) {
	for _, each := range common {
		L.Register(each.name, each.function)
	}
	L.Register("open", lock)
}

func OkReplacesAStubThatKnowsItsName(L *lua.LState) {
	for _, name := range []string{"open", "shut"} {
		L.Register(name, refusal(name))
	}
	L.Register("open", open)
}

func OkReplacesStubsInASecondLoop(L *lua.LState) {
	for _, name := range []string{"open", "shut", "lock"} {
		L.Register(name, refuse)
	}
	for _, each := range []entry{{"open", open}, {"shut", shut}} {
		L.Register(each.name, each.function)
	}
}

func OkReplacesAStubForEachState(all []*lua.LState) {
	for _, L := range all {
		for _, name := range []string{"open", "shut"} {
			L.Register(name, refuse)
		}
		L.Register("open", open)
	}
}

func BadTwiceForEachState(all []*lua.LState) {
	for _, L := range all {
		L.Register("shut", shut)
		L.Register("shut", lock) // want duplicate-name
	}
}
