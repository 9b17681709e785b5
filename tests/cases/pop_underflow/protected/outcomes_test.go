package protected

import (
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func okFatal(t *testing.T, L *lua.LState, fn lua.LValue) {
	if err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
		t.Fatalf("call: %v", err)
	}
	L.Pop(1)
}

func okSkip(t testing.TB, L *lua.LState, fn lua.LValue) {
	if err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
		t.Skip(err)
	}
	L.Pop(1)
}

func okErrorfThenReturn(t *testing.T, L *lua.LState, fn lua.LValue) {
	if err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
		t.Errorf("call: %v", err)
		return
	}
	L.Pop(1)
}

func okRequire(t *testing.T, L *lua.LState, fn lua.LValue) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.NoError(t, err)
	require.Equal(t, lua.LTrue, L.Get(-1))
	L.Pop(1)
}

func okRequireObject(t *testing.T, L *lua.LState, fn lua.LValue) {
	r := require.New(t)
	L.Push(fn)
	r.Nil(L.PCall(0, 1, nil))
	L.Pop(1)
}

func okRequireFailNow(t *testing.T, L *lua.LState, fn lua.LValue) {
	if err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
		require.FailNow(t, "call failed")
	}
	L.Pop(1)
}

func okTableDriven(t *testing.T, fn lua.LValue, cases []struct{ wantErr bool }) {
	for _, tc := range cases {
		t.Run("", func(t *testing.T) {
			L := lua.NewState()
			defer L.Close()
			err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
			if (err != nil) != tc.wantErr {
				t.Fatalf("err = %v", err)
			}
			if tc.wantErr {
				return
			}
			require.Equal(t, lua.LTrue, L.Get(-1))
			L.Pop(1)
		})
	}
}

func okClosedByCleanup(t *testing.T, fn lua.LValue) {
	L := lua.NewState()
	t.Cleanup(L.Close)
	require.NoError(t, L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}))
	require.Equal(t, lua.LTrue, L.Get(-1))
}

func newTestState(t *testing.T) *lua.LState {
	L := lua.NewState()
	t.Cleanup(func() { L.Close() })
	return L
}

func okStateFromHelper(t *testing.T, fn lua.LValue) {
	L := newTestState(t)
	t.Run("first", func(t *testing.T) {
		require.NoError(t, L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}))
		require.Equal(t, lua.LTrue, L.Get(-1))
	})
}
