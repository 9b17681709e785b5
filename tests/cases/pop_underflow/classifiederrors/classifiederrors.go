package classifiederrors

import (
	"context"
	"errors"

	lua "github.com/yuin/gopher-lua"
)

type Script struct {
	L  *lua.LState
	fn lua.LValue
}

func (s *Script) BadIsLetsOtherErrorsThrough() bool {
	err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	if errors.Is(err, context.Canceled) {
		return false
	}
	s.L.Pop(1) // want pop-underflow
	return true
}
