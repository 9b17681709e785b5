// Package falsealarms holds correct code that still gets a finding.
package falsealarms

import lua "github.com/yuin/gopher-lua"

type counter struct{ n int }

var only counter

var counters = map[string]*counter{"results": &only, "pushes": &only}

// The two pointers are one, but are taken for two.
func okCountsThroughAnAlias(L *lua.LState) int {
	results, pushes := counters["results"], counters["pushes"]
	results.n = 0
	L.Push(lua.LTrue)
	pushes.n++
	return results.n // false-alarm return-too-low
}
