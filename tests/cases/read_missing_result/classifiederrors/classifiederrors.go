// Package classifiederrors covers the error of a Lua call after it is classified or wrapped.
package classifiederrors

import (
	"context"
	"errors"
	"log"

	pkgerrors "github.com/pkg/errors"
	lua "github.com/yuin/gopher-lua"
)

type Script struct {
	L   *lua.LState
	fn  lua.LValue
	Err error // of the latest call
}

func (s *Script) OkIsBeforeNil() (bool, error) {
	s.Err = s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	if errors.Is(s.Err, context.Canceled) {
		return false, nil
	}
	if s.Err != nil {
		return false, s.Err
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), nil
}

// A protected call fails with nothing but an ApiError.
func (s *Script) OkAs() (bool, string) { // caller is undecided
	s.Err = s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	var failure *lua.ApiError
	if errors.As(s.Err, &failure) {
		return false, failure.StackTrace
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), ""
}

func (s *Script) OkAssertsTheType() (bool, string) {
	err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	if failure, ok := err.(*lua.ApiError); ok {
		return false, failure.StackTrace
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), ""
}

func (s *Script) BadPopsAfterAssertingTheType() {
	err := s.L.CallByParam(lua.P{Fn: s.fn, Protect: true})
	if failure, ok := err.(*lua.ApiError); ok {
		log.Print(failure.StackTrace)
		s.L.Pop(1) // want pop-underflow
	}
}

func (s *Script) call() error {
	return pkgerrors.Wrap(s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}), "script")
}

func (s *Script) OkWrapped() (bool, error) {
	if err := s.call(); err != nil {
		return false, err
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), nil
}

func (s *Script) BadWrapped() (bool, error) {
	if err := s.call(); err != nil { // want result-not-popped
		return false, err
	}
	return s.L.ToBool(-1), nil
}

func (s *Script) OkJoined() (bool, error) {
	err := errors.Join(nil, s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}))
	if err != nil {
		return false, err
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), nil
}

func (s *Script) OkJoinedWithTheContext(ctx context.Context) (bool, error) {
	err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	if err != nil {
		err = errors.Join(ctx.Err(), err)
	}
	if err != nil {
		return false, err
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), nil
}

func (s *Script) BadUsesTheEarlyRead() (lua.LValue, error) {
	err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	result := s.L.Get(-1) // want read-missing-result
	if err != nil {
		return nil, errors.New(result.String())
	}
	s.L.Pop(1)
	return result, nil
}

func (s *Script) BadChecksBeforeTheTest() (string, error) {
	err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	result := s.L.CheckString(-1) // want read-missing-result
	if err != nil {
		return "", err
	}
	s.L.Pop(1)
	return result, nil
}

func (s *Script) OkMessageStandsForTheError() (bool, string) {
	problem := ""
	if err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}); err != nil {
		problem = err.Error()
	}
	if problem != "" {
		return false, problem
	}
	defer s.L.Pop(1)
	return s.L.ToBool(-1), ""
}
