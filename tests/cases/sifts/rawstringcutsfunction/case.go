// A line of a raw string looks like a declaration.
package rawstringcutsfunction

import (
	"fmt"
	lua "github.com/yuin/gopher-lua"
)

type S struct{ vm *lua.LState }

func (s *S) one() {
	fmt.Println(`
var x = 1
`)
	s.vm.Push(lua.LTrue)
}
func (s *S) two()             { s.vm.Push(lua.LNil); s.one() }
func First(L *lua.LState) int { s := &S{L}; s.two(); return 1 } // want return-too-low
