// Package twopointers stores through two pointers of one type.
package twopointers

import lua "github.com/yuin/gopher-lua"

type counter struct{ n int }

var only counter

var counters = map[string]*counter{"results": &only, "pushes": &only}

// The two pointers are one.
func okCountsThroughAnAlias(L *lua.LState) int { // is undecided
	results, pushes := counters["results"], counters["pushes"]
	results.n = 0
	L.Push(lua.LTrue)
	pushes.n++
	return results.n
}

func badCountsOnAnotherObject(L *lua.LState) int {
	results, pushes := &counter{}, counters["pushes"]
	results.n = 0
	L.Push(lua.LTrue)
	pushes.n++
	return results.n // want return-too-low
}
