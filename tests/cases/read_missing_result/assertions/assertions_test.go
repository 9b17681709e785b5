package assertions

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func okRequiresNoError(t *testing.T, L *lua.LState, fn lua.LValue) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.NoErrorf(t, err, "calling %v", fn)
	assert.Equal(t, "ready", L.ToString(-1))
	L.Pop(1)
}

func badRequiresAnError(t *testing.T, L *lua.LState, fn lua.LValue) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.Error(t, err)
	L.Pop(1) // want pop-underflow
}

func badReadsTheMessageFromTheStack(t *testing.T, L *lua.LState, fn lua.LValue) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.NotNil(t, err)
	assert.Contains(t, L.ToString(-1), "refused") // want read-missing-result
}

func okAssertsInACondition(t *testing.T, L *lua.LState, fn lua.LValue) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	if assert.NoError(t, err) {
		assert.True(t, L.ToBool(-1))
		L.Pop(1)
	}
}

func okRequiresAComparison(t *testing.T, L *lua.LState, fn lua.LValue) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.True(t, err == nil)
	L.Pop(1)
}

func okRequiresEqualToNil(t *testing.T, L *lua.LState, fn lua.LValue) { // caller is undecided
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	require.Equal(t, nil, err)
	L.Pop(1)
}

func okTableOfOutcomes(t *testing.T, L *lua.LState, fn lua.LValue, wantErr bool) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	if wantErr {
		require.Error(t, err)
		return
	}
	require.NoError(t, err)
	assert.True(t, L.ToBool(-1))
	L.Pop(1)
}

func okAssertionsObject(t *testing.T, L *lua.LState, fn lua.LValue) {
	must := require.New(t)
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	must.NoError(err)
	must.True(L.ToBool(-1))
	L.Pop(1)
}

func badSecondResult(t *testing.T, L *lua.LState, fn lua.LValue) {
	require.NoError(t, L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}))
	assert.Equal(t, "ready", L.ToString(-2)) // want read-missing-result
	L.Pop(1)
}

// A test may look above the top to see that nothing is there.
func okNothingAboveTheResult(t *testing.T, fn lua.LValue) {
	L := lua.NewState()
	defer L.Close()
	require.NoError(t, L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}))
	assert.Equal(t, lua.LTrue, L.Get(1))
	assert.Equal(t, lua.LNil, L.Get(2))
}

func realClock(L *lua.LState) int { return 0 }

func fakeClock(L *lua.LState) int { return 0 }

func install(L *lua.LState) {
	L.Register("clock", realClock)
}

func okStubReplacesTheDefault(t *testing.T, L *lua.LState) {
	install(L)
	L.Register("clock", fakeClock)
	require.NoError(t, L.DoString("clock()"))
}

func badTwoStubs(t *testing.T, L *lua.LState) {
	L.Register("time", realClock)
	L.Register("time", fakeClock) // want duplicate-name
	require.NoError(t, L.DoString("time()"))
}
