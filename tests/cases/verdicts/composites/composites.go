// Package composites has many methods that call each other through one interface.
package composites

import lua "github.com/yuin/gopher-lua"

type node interface{ spread(*lua.LState) int }

type word string

func (w word) spread(L *lua.LState) int {
	L.Push(lua.LString(w))
	return 1
}

type list []node

func (nodes list) spread(L *lua.LState) (count int) {
	for _, each := range nodes {
		count += each.spread(L)
	}
	return count
}

type set []node

func (nodes set) spread(L *lua.LState) (count int) {
	for _, each := range nodes {
		count += each.spread(L)
	}
	return count
}

type row []node

func (nodes row) spread(L *lua.LState) (count int) {
	for _, each := range nodes {
		count += each.spread(L)
	}
	return count
}

type column []node

func (nodes column) spread(L *lua.LState) (count int) {
	for _, each := range nodes {
		count += each.spread(L)
	}
	return count
}

type group []node

func (nodes group) spread(L *lua.LState) (count int) {
	for _, each := range nodes {
		count += each.spread(L)
	}
	return count
}

type page []node

func (nodes page) spread(L *lua.LState) (count int) {
	for _, each := range nodes {
		count += each.spread(L)
	}
	return count
}

func okSpreads(L *lua.LState) int {
	return L.CheckUserData(1).Value.(node).spread(L)
}
