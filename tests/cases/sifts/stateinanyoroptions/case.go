// The state reaches code out of sight inside another value.
package stateinanyoroptions

import (
	"example.org/ext"
	lua "github.com/yuin/gopher-lua"
)

func First(L *lua.LState) int  { o := ext.Opts{L: L}; ext.Do(o); return 0 } // is assumed
func give(x any)               { ext.Do(x) }
func Second(L *lua.LState) int { give(L); return 0 }                // is assumed
func Third(L *lua.LState) int  { x := any(L); ext.Do(x); return 0 } // is assumed
