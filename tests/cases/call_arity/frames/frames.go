package frames

import (
	"regexp"

	lua "github.com/yuin/gopher-lua"
)

func okRequiresModule(L *lua.LState) int {
	L.Push(L.GetGlobal("require"))
	L.Push(lua.LString("json"))
	L.Call(1, 1)
	L.SetField(L.CheckTable(-1), "null", L.NewUserData())
	return 1
}

func okXPCall(L *lua.LState) int {
	fn, handler := L.CheckFunction(1), L.CheckFunction(2)
	top := L.GetTop()
	L.Push(fn)
	if err := L.PCall(0, lua.MultRet, handler); err != nil {
		L.Push(lua.LFalse)
		L.Push(err.(*lua.ApiError).Object)
		return 2
	}
	L.Insert(lua.LTrue, top+1)
	return L.GetTop() - top
}

func okBindsFirstArgument(L *lua.LState) int {
	L.Insert(L.Get(lua.UpvalueIndex(1)), 1)
	L.Insert(L.Get(lua.UpvalueIndex(2)), 2)
	L.Call(L.GetTop()-1, 1)
	return 1
}

func okReplacesSelfWithMethod(L *lua.LState) int {
	L.Replace(1, L.GetField(L.CheckTable(1), "new"))
	L.Call(L.GetTop()-1, 1)
	return 1
}

// The last argument is passed where it lies.
func okUsesArgumentInPlace(L *lua.LState) int {
	L.CheckAny(1)
	L.Insert(L.GetGlobal("tostring"), L.GetTop())
	L.Call(1, 1)
	return 1
}

func okCallsArgumentWithMore(L *lua.LState) int {
	L.CheckFunction(1)
	L.Push(lua.LTrue)
	L.Call(L.GetTop()-1, 0)
	return 0
}

func okCallsOnlyArgument(L *lua.LState) int {
	if L.GetTop() != 1 {
		L.RaiseError("one function expected")
	}
	L.Push(lua.LTrue)
	L.Call(1, 0)
	return 0
}

func okReturnsSelfAfterListener(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(2)})
	L.Push(L.Get(1))
	return 1
}

// The listener's result is of no interest; slot 1 is meant.
func okIgnoresResultAndReturnsSelf(L *lua.LState) int {
	self := L.CheckTable(1)
	L.CallByParam(lua.P{Fn: L.CheckFunction(2), NRet: 1}, self)
	L.Pop(1)
	L.Push(L.Get(1))
	return 1
}

func okPassesArgumentToEachCall(L *lua.LState) int {
	for i := 0; i < L.CheckInt(2); i++ {
		L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1}, L.Get(3))
		L.Pop(1)
	}
	return 0
}

func okSecondListenerFromArguments(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
	L.CallByParam(lua.P{Fn: L.CheckFunction(2), NRet: 1})
	return 0
}

func okErrorHandlerFromArguments(L *lua.LState) int {
	if err := L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1, Protect: true}); err != nil {
		L.CallByParam(lua.P{Fn: L.Get(2), NRet: 1}, lua.LString(err.Error()))
	}
	return 1
}

func okReadsOwnPushAfterCall(L *lua.LState) int {
	L.Push(L.NewTable())
	L.CallByParam(lua.P{Fn: L.CheckFunction(1)}, L.Get(-1))
	L.SetField(L.Get(-1), "built", lua.LTrue)
	return 1
}

func okReadsModuleAfterCall(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.GetGlobal("before_open")})
	lua.OpenMath(L)
	L.SetField(L.Get(-1), "random", lua.LNil)
	return 1
}

func okDropsArgumentsAfterCall(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1)}, L.CheckAny(2))
	L.Pop(2)
	return 0
}

func okDropsAllAfterFailure(L *lua.LState) int {
	_ = L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1, Protect: true})
	L.Pop(L.GetTop())
	return 0
}

func okRaisesWithResultOnStack(L *lua.LState) int {
	for {
		L.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
		if L.Get(-1) == lua.LNil {
			return 1
		}
		if L.Get(-1).Type() != lua.LTString {
			L.ArgError(1, "reader must return a string")
		}
		L.Pop(1)
	}
}

func okReplacer(L *lua.LState) int {
	fn := L.CheckFunction(2)
	out := regexp.MustCompile(`\w+`).ReplaceAllStringFunc(L.CheckString(1), func(word string) string {
		L.Push(fn)
		L.Push(lua.LString(word))
		L.Call(1, 1)
		defer L.Pop(1)
		return L.ToString(-1)
	})
	L.Push(lua.LString(out))
	return 1
}

func okFold(L *lua.LState) int {
	list, fn := L.CheckTable(1), L.CheckFunction(2)
	L.Push(L.Get(3))
	for i := 1; i <= list.Len(); i++ {
		L.Push(fn)
		L.Push(L.Get(-2))
		L.Push(list.RawGetInt(i))
		L.Call(2, 1)
		L.Remove(-2)
	}
	return 1
}

func okRunsOnThread(L *lua.LState) int {
	co, _ := L.NewThread()
	co.CallByParam(lua.P{Fn: L.CheckFunction(1), NRet: 1})
	L.Push(co.Get(-1))
	return 1
}

func badPopsPastItsFrame(L *lua.LState) int {
	fn := L.CheckFunction(1)
	L.SetTop(0)
	_ = L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	L.Pop(1) // want pop-underflow
	return 0
}

func badArityAndNothingElse(L *lua.LState) int {
	L.Push(L.CheckFunction(1))
	L.Call(1, 1) // want call-arity
	return 1
}

func badReadsMissingThenReturns(L *lua.LState) int {
	L.CallByParam(lua.P{Fn: L.CheckFunction(1)})
	value := L.Get(-1) // want read-missing-result
	L.Pop(1)
	L.Push(value)
	return 1
}

func callWith(L *lua.LState, fn lua.LValue, nargs int) {
	L.Insert(fn, L.GetTop()-nargs+1)
	L.Call(nargs, 1)
}

func okHelperSlidesFunctionUnder(L *lua.LState) int {
	L.Push(lua.LNumber(1))
	L.Push(lua.LNumber(2))
	callWith(L, L.GetGlobal("max"), 2)
	return 1
}

func okChunkInCallback(L *lua.LState) int {
	top := L.GetTop()
	if err := L.DoString(L.CheckString(1)); err != nil {
		L.RaiseError("%v", err)
	}
	return L.GetTop() - top
}

func okNameAfterChunk(L *lua.LState) int {
	if err := L.DoFile(L.CheckString(1)); err != nil {
		L.RaiseError("%s: %v", L.ToString(1), err)
	}
	L.SetGlobal("loaded", L.Get(1))
	return 0
}
