package testify

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func OkWantErrEqual(t *testing.T, L *lua.LState, fn lua.LValue, wantErr bool) { // caller is undecided
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.Equal(t, wantErr, err != nil)
	if !wantErr {
		L.Pop(1)
	}
}

func OkErrorIsWant(t *testing.T, L *lua.LState, fn lua.LValue, want error) { // caller is undecided
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.ErrorIs(t, err, want)
	if want == nil {
		L.Pop(1)
	}
}

func OkRequiresTop(t *testing.T, L *lua.LState, fn lua.LValue) { // caller is undecided
	_ = L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.Equal(t, 1, L.GetTop())
	L.Pop(1)
}

func OkRequireFail(t *testing.T, L *lua.LState, fn lua.LValue) {
	if err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
		require.Fail(t, "the call failed")
	}
	L.Pop(1)
}

func OkCleanup(t *testing.T, L *lua.LState, fn lua.LValue) {
	require.NoError(t, L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}))
	t.Cleanup(func() { L.Pop(1) })
	assert.True(t, L.ToBool(-1))
}
