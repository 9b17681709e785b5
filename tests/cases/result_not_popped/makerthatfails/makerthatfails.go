package makerthatfails

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

type sandbox struct{ vm *lua.LState }

func newSandbox(folder string) (*sandbox, error) {
	box := &sandbox{lua.NewState()}
	if err := os.Chdir(folder); err != nil {
		return nil, err
	}
	box.vm.DoFile("init.lua")
	return box, nil
}

func (s *sandbox) okAsks() bool { // caller is discarded
	s.vm.CallByParam(lua.P{Fn: s.vm.GetGlobal("ask"), NRet: 1})
	return s.vm.ToBool(-1)
}

func Ask(folder string) bool {
	box, err := newSandbox(folder)
	if err != nil {
		return false
	}
	return box.okAsks()
}
