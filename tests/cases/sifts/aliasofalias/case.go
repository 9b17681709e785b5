// A large helper takes its state under an alias of an alias.
package user

import (
	"example.com/cases/sifts/aliasofalias/host"
	"fmt"
	lua "github.com/yuin/gopher-lua"
)

type VM = host.State

type session struct {
	vm *VM
}

func logAndPush(L *VM) {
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
	host.PushTrue(L)
}

func (s *session) pushTwo() {
	s.vm.Push(lua.LNil)
	logAndPush(s.vm)
}

func badPushesTwo(L *VM) int {
	s := &session{L}
	s.pushTwo()
	return 1 // want return-too-low
}
