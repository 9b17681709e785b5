// Package sharedarrays has counts in lists that share an array.
package sharedarrays

import (
	lua "github.com/yuin/gopher-lua"
)

func badAppendOverwrites(L *lua.LState) int { // is undecided
	xs := []int{1, 1}
	ys := append(xs[:1], 2)
	L.Push(lua.LNumber(len(ys)))
	return xs[1]
}

func badAppendToAnEarlierCut(L *lua.LState) int { // is undecided
	xs := []int{1, 1}
	ys := xs[:0]
	xs[0] = 1
	ys = append(ys, 2)
	L.Push(lua.LNumber(len(ys)))
	return xs[0]
}

func add(xs []int) []int { return append(xs, 2) }

func badHelperAppendsToACut(L *lua.LState) int { // is undecided
	xs := []int{1, 1}
	ys := add(xs[:1])
	L.Push(lua.LNumber(len(ys)))
	return xs[1]
}

func badStoreToACut(L *lua.LState) int { // is undecided
	xs := []int{1, 1}
	ys := xs[1:]
	xs[1] = 1
	ys[0] = 2
	L.Push(lua.LTrue)
	return xs[1]
}

func drop(xs []int) []int { return append(xs[:0], xs[1:]...) }

func badHelperCutsAndAppends(L *lua.LState) int { // is undecided
	xs := []int{1, 2}
	drop(xs)
	L.Push(lua.LTrue)
	return xs[0]
}

func badStoreToWhatAppendGave(L *lua.LState) int { // is undecided
	xs := make([]int, 1, 4)
	xs[0] = 1
	ys := append(xs, 0)
	ys[0] = 2
	L.Push(lua.LTrue)
	return xs[0]
}

func set(xs []int) { xs[0] = 2 }

func badHelperStoresToACut(L *lua.LState) int { // is undecided
	xs := []int{1, 1}
	set(xs[1:])
	L.Push(lua.LTrue)
	return xs[1]
}

func badStoreUnderACut(L *lua.LState) int { // is undecided
	xs := []int{1, 1}
	ys := xs[1:]
	ys[0] = 1
	xs[1] = 2
	L.Push(lua.LTrue)
	return ys[0]
}

func okAppendSetsTheCount(L *lua.LState) int { // is undecided
	xs := []int{0, 0}
	_ = append(xs[:1], 1)
	L.Push(lua.LTrue)
	return xs[1]
}

func badCopyToACutOfAnArray(L *lua.LState) int { // is undecided
	var arr [2]int
	arr[0] = 1
	view := arr[:]
	L.Push(lua.LTrue)
	copy(view, []int{2})
	return arr[0]
}
