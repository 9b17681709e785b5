package suites

import (
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func answer(L *lua.LState) int {
	L.Push(lua.LNumber(42))
	return 1
}

func other(L *lua.LState) int { return 0 }

func okAssertsThatNothingIsLeft(t *testing.T, fn lua.LValue) {
	L := lua.NewState()
	defer L.Close()
	require.Error(t, L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}))
	require.Zero(t, L.GetTop())
}

func okExpectsFailure(t *testing.T, L *lua.LState, fn lua.LValue) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.ErrorContains(t, err, "refused")
	require.Equal(t, lua.LNil, L.GetGlobal("state"))
}

func okSubtestsShareAState(t *testing.T, fn lua.LValue) {
	L := lua.NewState()
	defer L.Close()
	cases := []struct{ in, want string }{{"a", "A"}, {"b", "B"}}
	for _, tc := range cases {
		t.Run(tc.in, func(t *testing.T) {
			require.NoError(t, L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}, lua.LString(tc.in)))
			require.Equal(t, tc.want, L.ToString(-1))
		})
	}
}

func okTableOfChunks(t *testing.T) {
	L := lua.NewState()
	defer L.Close()
	for source, want := range map[string]string{"return 1": "1", "return 2": "2"} {
		require.NoError(t, L.DoString(source))
		require.Equal(t, want, L.ToString(-1))
	}
}

func okCallsCallbackDirectly(t *testing.T, fn lua.LValue) {
	L := lua.NewState()
	defer L.Close()
	L.CallByParam(lua.P{Fn: fn})
	require.Equal(t, 1, answer(L))
	require.Equal(t, 42, L.ToInt(-1))
	L.Pop(1)
}

func okSubtestsRegisterTheirOwn(t *testing.T) {
	L := lua.NewState()
	defer L.Close()
	t.Run("answer", func(t *testing.T) {
		L.Register("f", answer)
		require.NoError(t, L.DoString("assert(f() == 42)"))
	})
	t.Run("other", func(t *testing.T) {
		L.Register("f", other)
		require.NoError(t, L.DoString("assert(f() == nil)"))
	})
}

func install(L *lua.LState) {
	L.Register("now", answer)
	L.Register("sleep", answer)
}

func okFailsWhenNoError(t *testing.T, L *lua.LState, fn lua.LValue) {
	if err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err == nil {
		t.Errorf("got %v, want an error", L.Get(-1))
	}
}
