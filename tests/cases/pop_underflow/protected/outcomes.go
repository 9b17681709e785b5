package protected

import (
	"errors"
	"fmt"
	"log"
	"os"

	lua "github.com/yuin/gopher-lua"
)

type Script struct {
	L  *lua.LState
	fn *lua.LFunction
}

func (s *Script) badErrorIgnored() {
	_ = s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	s.L.Pop(1) // want pop-underflow
}

func (s *Script) badErrorOnlyLogged() {
	if err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}); err != nil {
		log.Print(err)
	}
	s.L.Pop(1) // want pop-underflow
}

func (s *Script) badDeferredBeforeCheck() (string, error) {
	s.L.Push(s.fn)
	err := s.L.PCall(0, 1, nil)
	defer s.L.Pop(1) // want pop-underflow
	if err != nil {
		return "", err
	}
	return s.L.ToString(-1), nil
}

func (s *Script) badPopsErrorValue() error {
	s.L.Push(s.fn)
	if err := s.L.PCall(0, 0, nil); err != nil {
		s.L.Pop(1) // want pop-underflow
		return err
	}
	return nil
}

// A handler's result goes into the error, not onto the stack.
func (s *Script) badReadsHandlerResult(handler *lua.LFunction) error {
	s.L.Push(s.fn)
	if s.L.PCall(0, 0, handler) != nil {
		return errors.New(s.L.ToString(-1)) // want read-missing-result
	}
	return nil
}

// Without Protect, an error panics: there is only one outcome.
func (s *Script) okUnprotected() string {
	if err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1}); err != nil {
		log.Print(err)
	}
	defer s.L.Pop(1)
	return s.L.ToString(-1)
}

func (s *Script) okExits(mode int) string {
	if err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}); err != nil {
		switch mode {
		case 0:
			panic(err)
		case 1:
			log.Fatal(err)
		case 2:
			log.Panicf("script: %v", err)
		case 3:
			s.L.RaiseError("%v", err)
		default:
			os.Exit(1)
		}
	}
	defer s.L.Pop(1)
	return s.L.ToString(-1)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (s *Script) okMust() string {
	must(s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}))
	defer s.L.Pop(1)
	return s.L.ToString(-1)
}

func failed(err error) bool {
	if err == nil {
		return false
	}
	log.Print(err)
	return true
}

func (s *Script) okTestedByHelper() string {
	if failed(s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})) {
		return ""
	}
	defer s.L.Pop(1)
	return s.L.ToString(-1)
}

func (s *Script) okFlag() string {
	ok := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}) == nil
	text := ""
	if ok {
		text = s.L.ToString(-1)
	}
	if ok {
		s.L.Pop(1)
	}
	return text
}

func (s *Script) okDeferredChecksError() (text string, err error) {
	defer func() {
		if err == nil {
			s.L.Pop(1)
		}
	}()
	if err = s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}); err != nil {
		return "", fmt.Errorf("render: %w", err)
	}
	return s.L.ToString(-1), nil
}

func (s *Script) okErrorWrappedFirst() (string, error) {
	err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	if err != nil {
		err = fmt.Errorf("render: %w", err)
	}
	if err != nil {
		return "", err
	}
	defer s.L.Pop(1)
	return s.L.ToString(-1), nil
}

func (s *Script) okSwitchOnError() string {
	switch err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}); err {
	case nil:
		defer s.L.Pop(1)
		return s.L.ToString(-1)
	default:
		return err.Error()
	}
}

func (s *Script) okTypeSwitchOnError() string {
	switch err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}).(type) {
	case nil:
		defer s.L.Pop(1)
		return s.L.ToString(-1)
	case *lua.ApiError:
		return err.StackTrace
	default:
		return err.Error()
	}
}

func (s *Script) okFallbackPushed() string {
	if s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}) != nil {
		s.L.Push(lua.LString("default"))
	}
	defer s.L.Pop(1)
	return s.L.ToString(-1)
}

func (s *Script) okRetries() (string, error) {
	var err error
	for attempt := 0; attempt < 3; attempt++ {
		if err = s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true}); err == nil {
			break
		}
	}
	if err != nil {
		return "", err
	}
	defer s.L.Pop(1)
	return s.L.ToString(-1), nil
}

func (s *Script) okPopsOnlyIfThereIsAResult() {
	top := s.L.GetTop()
	_ = s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	if s.L.GetTop() > top {
		s.L.Pop(1)
	}
}

func (s *Script) okProtectFromSetting(protect bool) (string, error) {
	if err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: protect}); err != nil {
		return "", err
	}
	defer s.L.Pop(1)
	return s.L.ToString(-1), nil
}

func (s *Script) badChecksTheWrongError(err error) {
	callErr := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	if err != nil {
		log.Fatal(callErr)
	}
	s.L.Pop(1) // want pop-underflow
}
