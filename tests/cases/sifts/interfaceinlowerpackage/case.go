// The helper calls a method that only its importer declares.
package interfaceinlowerpackage

import (
	"example.com/cases/sifts/interfaceinlowerpackage/util"
	lua "github.com/yuin/gopher-lua"
)

type W struct{ L *lua.LState }

func (w *W) Emit()            { w.L.Push(lua.LTrue) }
func First(L *lua.LState) int { util.Run(L, &W{L}); return 1 } // want return-too-low
