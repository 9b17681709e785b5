// A large helper takes its state under an alias.
package aliaslargehelper

import (
	"fmt"
	lua "github.com/yuin/gopher-lua"
)

type State = lua.LState
type S struct{ vm *State }

func one(L *State) { L.Push(lua.LTrue) }
func big(L *State) {
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	fmt.Println()
	one(L)
}
func (s *S) fire()       { s.vm.Push(lua.LNil); big(s.vm) }
func First(L *State) int { s := &S{L}; s.fire(); return 1 } // want return-too-low
