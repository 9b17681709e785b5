package nilarguments

import lua "github.com/yuin/gopher-lua"

func require(L *lua.LState, value any) {
	if value == nil {
		L.RaiseError("missing")
	}
}

func badNilPointerIsAValue(L *lua.LState) int {
	var missing *int
	require(L, missing)
	return 1 // want return-too-high
}

func okAlwaysRaises(L *lua.LState) int {
	require(L, nil)
	return 1
}
