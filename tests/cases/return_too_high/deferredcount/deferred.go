// Package deferredcount changes the count after the return.
package deferredcount

import lua "github.com/yuin/gopher-lua"

func badAddsOne(L *lua.LState) (count int) {
	defer func() { count++ }()
	return 0 // want return-too-high
}
