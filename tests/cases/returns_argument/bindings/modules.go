// Package bindings holds callbacks in the forms that bindings commonly take.
package bindings

import (
	"io"
	"net/http"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type client struct {
	name    string
	closed  bool
	mu      sync.Mutex
	fields  map[string]lua.LValue
	methods map[string]lua.LGFunction
	rows    []string
	next    int
	err     error
	conn    io.ReadCloser
}

func checkClient(L *lua.LState) *client {
	data := L.CheckUserData(1)
	c, ok := data.Value.(*client)
	if !ok {
		L.ArgError(1, "client expected")
	}
	return c
}

func nilAndError(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}

func okIndex(L *lua.LState) int {
	c, key := checkClient(L), L.CheckString(2)
	if method, ok := c.methods[key]; ok {
		L.Push(L.NewFunction(method))
	} else if value, ok := c.fields[key]; ok {
		L.Push(value)
	} else {
		return 0
	}
	return 1
}

func badIndexForgetsElse(L *lua.LState) int {
	c, key := checkClient(L), L.CheckString(2)
	if value, ok := c.fields[key]; ok {
		L.Push(value)
	}
	L.Push(lua.LNil)
	return 1 // want return-too-low
}

func badNewIndex(L *lua.LState) int {
	checkClient(L).fields[L.CheckString(2)] = L.CheckAny(3)
	return 1 // want returns-argument
}

func okLoaderPushesEarly(L *lua.LState) int {
	module := L.NewTable()
	L.Push(module)
	L.SetFuncs(module, map[string]lua.LGFunction{"index": okIndex})
	return 1
}

func badLoaderPushesTwice(L *lua.LState) int {
	meta := L.NewTypeMetatable("client")
	L.Push(meta)
	L.Push(L.NewTable())
	return 1 // want return-too-low
}

func okLoaderPopsByCount(L *lua.LState) int {
	L.Pop(okLoaderPushesEarly(L))
	L.Pop(lua.OpenMath(L))
	L.Push(L.NewTable())
	return 1
}

// The libraries' tables are results that a callback may ignore.
func okLoaderOpensLibraries(L *lua.LState) int {
	lua.OpenString(L)
	lua.OpenTable(L)
	L.Push(L.NewTable())
	return 1
}

func okLoaderRequires(L *lua.LState) int {
	L.Push(L.GetGlobal("require"))
	L.Push(lua.LString("json"))
	L.Call(1, 1)
	module := L.CheckTable(-1)
	module.RawSetString("extended", lua.LTrue)
	return 1
}

func okLoaderCompiles(L *lua.LState) int {
	chunk, err := L.LoadString("return {}")
	if err != nil {
		L.RaiseError("%v", err)
	}
	L.Push(chunk)
	L.Call(0, 1)
	return 1
}

func okRunsSourceForEffect(L *lua.LState) int {
	if err := L.DoString(L.CheckString(1)); err != nil {
		return nilAndError(L, err)
	}
	L.Push(lua.LTrue)
	return 1
}

func okDoFile(L *lua.LState) int {
	top := L.GetTop()
	if err := L.DoFile(L.CheckString(1)); err != nil {
		return nilAndError(L, err)
	}
	return L.GetTop() - top
}

func okMetamethodCall(L *lua.LState) int {
	L.Remove(1)
	return okIndex(L)
}

func okCurried(L *lua.LState) int {
	L.Insert(lua.LString("GET"), 1)
	return okRequest(L)
}

func okRequest(L *lua.LState) int {
	request, err := http.NewRequest(L.CheckString(1), L.CheckString(2), nil)
	if err != nil {
		return nilAndError(L, err)
	}
	L.Push(lua.LString(request.Host))
	return 1
}

func okSuppliesLastArgument(L *lua.LState) int {
	L.CheckString(1)
	L.Push(lua.LString("/"))
	return okRequest(L)
}

func okMustVariant(L *lua.LState) int {
	if okRequest(L) == 2 {
		L.RaiseError("%s", L.ToString(-1))
	}
	return 1
}

func okConvertsResult(L *lua.LState) int {
	if n := okRequest(L); n != 1 {
		return n
	}
	host := L.ToString(-1)
	L.Pop(1)
	L.Push(lua.LString(strings.ToUpper(host)))
	return 1
}

func okConvertsWithoutPop(L *lua.LState) int {
	if n := okRequest(L); n != 1 {
		return n
	}
	L.Push(lua.LString(strings.ToUpper(L.CheckString(L.GetTop()))))
	return 1
}

func badDelegateCountIgnored(L *lua.LState) int {
	okRequest(L)
	return 1 // want return-too-low
}

func okPairsMetamethod(L *lua.LState) int {
	L.Push(L.NewFunction(okNextRow))
	L.Push(L.CheckUserData(1))
	L.Push(lua.LNil)
	return 3
}

func okNextRow(L *lua.LState) int {
	c := checkClient(L)
	if c.next >= len(c.rows) {
		L.Push(lua.LNil)
		return 1
	}
	c.next++
	L.Push(lua.LNumber(c.next))
	L.Push(lua.LString(c.rows[c.next-1]))
	return 2
}

func okAssert(L *lua.LState) int {
	if !L.ToBool(1) {
		L.RaiseError("%s", L.OptString(2, "failed"))
		return 0
	}
	return L.GetTop()
}

func okSelectTail(L *lua.LState) int {
	from, top := L.CheckInt(1), L.GetTop()
	if from < 1 || from > top {
		L.ArgError(1, "out of range")
	}
	return top - from
}

func okTrampoline(L *lua.LState) int {
	L.Insert(L.Get(lua.UpvalueIndex(1)), 1)
	L.Call(L.GetTop()-1, 1)
	return 1
}

func okCallsItsArgument(L *lua.LState) int {
	L.CheckFunction(1)
	L.SetTop(1)
	L.Call(0, 2)
	return 2
}

func okStatusBeforeResults(L *lua.LState) int {
	base := L.GetTop()
	L.Push(lua.LTrue)
	L.Push(L.CheckFunction(1))
	if err := L.PCall(0, lua.MultRet, nil); err != nil {
		L.Replace(-1, lua.LFalse)
		L.Push(lua.LString(err.Error()))
	}
	return L.GetTop() - base
}

func okTransaction(L *lua.LState) int {
	err := L.CallByParam(lua.P{Fn: L.CheckFunction(2), NRet: 1, Protect: true}, L.Get(1))
	if err != nil {
		return nilAndError(L, err)
	}
	L.Push(lua.LNil)
	return 2
}

func okIgnoresHandlerResults(L *lua.LState) int {
	for _, row := range checkClient(L).rows {
		L.Push(L.CheckFunction(2))
		L.Push(lua.LString(row))
		L.Call(1, 1)
	}
	return 0
}

func okMapsToResults(L *lua.LState) int {
	rows := checkClient(L).rows
	for _, row := range rows {
		L.Push(L.CheckFunction(2))
		L.Push(lua.LString(row))
		L.Call(1, 1)
	}
	return len(rows)
}

func okReduces(L *lua.LState) int {
	fn := L.CheckFunction(2)
	L.Push(lua.LNumber(0))
	L.CheckTable(1).ForEach(func(_, value lua.LValue) {
		L.Insert(fn, L.GetTop())
		L.Push(value)
		L.Call(2, 1)
	})
	return 1
}
