package libraryresults

import (
	"net/url"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Parse gives an address exactly when it gives no error.
func okValueIsTestedAfterItsError(L *lua.LState) int {
	address, err := url.Parse(L.CheckString(1))
	if err != nil {
		L.Push(lua.LNil)
	}
	if address != nil {
		L.Push(lua.LString(address.Host))
	}
	return 1
}

func badErrorPushesNothing(L *lua.LState) int {
	address, _ := url.Parse(L.CheckString(1))
	if address != nil {
		L.Push(lua.LString(address.Host))
	}
	return 1 // want returns-argument
}

func okCutFindsWhatIsContained(L *lua.LState) int {
	pair := L.CheckString(1)
	if !strings.Contains(pair, "=") {
		return 0
	}
	if key, _, found := strings.Cut(pair, "="); found {
		L.Push(lua.LString(key))
	}
	return 1
}

func okPrefixIsCut(L *lua.LState) int {
	flag := L.CheckString(1)
	if !strings.HasPrefix(flag, "-") {
		L.Push(lua.LNil)
	}
	if name, found := strings.CutPrefix(flag, "-"); found {
		L.Push(lua.LString(name))
	}
	return 1
}

func okIndexAndSplitFindWhatIsContained(L *lua.LState) int {
	pair := L.CheckString(1)
	if !strings.Contains(pair, "=") {
		return 0
	}
	if at := strings.Index(pair, "="); at >= 0 {
		L.Push(lua.LNumber(at))
	}
	if pieces := strings.SplitN(pair, "=", 2); len(pieces) == 2 {
		L.Push(lua.LString(pieces[1]))
	}
	return 2
}

func badCutMayFindNothing(L *lua.LState) int {
	if key, _, found := strings.Cut(L.CheckString(1), "="); found {
		L.Push(lua.LString(key))
	}
	return 1 // want returns-argument
}

func badCutOfAnotherText(L *lua.LState) int {
	if !strings.Contains(L.CheckString(1), "=") {
		return 0
	}
	if key, _, found := strings.Cut(L.CheckString(2), "="); found {
		L.Push(lua.LString(key))
	}
	return 1 // want returns-argument
}
