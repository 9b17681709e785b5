// Package recursion covers helpers that call themselves.
package recursion

import lua "github.com/yuin/gopher-lua"

func pad(L *lua.LState, n int) {
	if n == 0 {
		return
	}
	L.Push(lua.LNil)
	pad(L, n-1)
}

func okConstantCountdown(L *lua.LState) int {
	pad(L, 3)
	return 3
}

func badConstantCountdown(L *lua.LState) int {
	pad(L, 3)
	return 2 // want return-too-low
}

type node struct {
	value       int
	left, right *node
}

var root *node

func pushTree(L *lua.LState, n *node) int {
	if n == nil {
		return 0
	}
	count := pushTree(L, n.left)
	L.Push(lua.LNumber(n.value))
	return count + 1 + pushTree(L, n.right)
}

func okCountsEveryNode(L *lua.LState) int {
	return pushTree(L, root)
}

func badStatusBeforeTheNodes(L *lua.LState) int {
	L.Push(lua.LTrue)
	return pushTree(L, root) // want return-too-low
}

func pushSpine(L *lua.LState, n *node) int {
	if n == nil {
		return 0
	}
	L.Push(lua.LNumber(n.value))
	return pushSpine(L, n.left) // want return-too-low
}

func badForgetsItsOwnPush(L *lua.LState) int {
	return pushSpine(L, root)
}

func pushTwice(L *lua.LState, n *node) int {
	if n == nil {
		return 0
	}
	L.Push(lua.LNumber(n.value))
	return 2 + pushTwice(L, n.right) // want return-too-high
}

func badCountsEachNodeTwice(L *lua.LState) int {
	return pushTwice(L, root)
}
