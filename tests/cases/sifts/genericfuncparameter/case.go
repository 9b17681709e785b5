// A function is passed as a type parameter.
package genericfuncparameter

import (
	lua "github.com/yuin/gopher-lua"
)

func do[F ~func()](f F)       { f() }
func First(L *lua.LState) int { do(func() { L.Push(lua.LTrue) }); return 0 } // want return-too-low
