package errorsbytype

import (
	"context"
	"errors"

	pkgerrors "github.com/pkg/errors"
	lua "github.com/yuin/gopher-lua"
)

type Script struct {
	L  *lua.LState
	fn lua.LValue
}

func (s *Script) OkIsBeforeNil() (bool, error) {
	e := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	if errors.Is(e, context.Canceled) {
		return false, nil
	}
	if e != nil {
		return false, e
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), nil
}

// A protected call fails with nothing but an ApiError.
func (s *Script) OkAs() (bool, string) { // caller is undecided
	e := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	var failure *lua.ApiError
	if errors.As(e, &failure) {
		return false, failure.StackTrace
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), ""
}

func (s *Script) call() error {
	return pkgerrors.Wrap(s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}), "script")
}

// The value is read too early, but it is not used when the call fails.
func (s *Script) OkReadsBeforeTheTest() (lua.LValue, error) {
	e := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	result := s.L.Get(-1)
	if e != nil {
		return nil, e
	}
	s.L.Pop(1)
	return result, nil
}
