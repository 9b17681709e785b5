// An exported variable gives a name or an index.
package exportedvariable

import (
	lua "github.com/yuin/gopher-lua"
)

var Name = "one"
var Idx = 1

func one(L *lua.LState) int { return 0 }
func two(L *lua.LState) int { return 0 }
func First(L *lua.LState) {
	L.SetGlobal(Name, L.NewFunction(one))
	L.SetGlobal("one", L.NewFunction(two)) // want duplicate-name
}
func Second(L *lua.LState) int { L.CheckString(Idx); L.CheckTable(1); return 0 } // want argument-conflict
