package assertions

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stretchr/testify/suite"
	lua "github.com/yuin/gopher-lua"
)

type Hooks struct {
	suite.Suite
	L  *lua.LState
	fn lua.LValue
}

func (s *Hooks) OkSuite() {
	err := s.L.CallByParam(lua.P{Fn: s.fn, NRet: 1, Protect: true})
	s.Require().NoError(err)
	s.True(s.L.ToBool(-1))
	s.L.Pop(1)
}

func OkWantErrPlain(t *testing.T, L *lua.LState, fn lua.LValue, wantErr bool) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	if (err != nil) != wantErr {
		t.Fatalf("got %v", err)
	}
	if !wantErr {
		L.Pop(1)
	}
}

func OkAssertionFunc(t *testing.T, L *lua.LState, fn lua.LValue, check assert.ErrorAssertionFunc) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	check(t, err)
	if err == nil {
		L.Pop(1)
	}
}

func OkNotPanics(t *testing.T, L *lua.LState, fn lua.LValue) {
	require.NotPanics(t, func() { L.CallByParam(lua.P{Fn: fn, NRet: 1}) })
	assert.True(t, L.ToBool(-1))
	L.Pop(1)
}
