package computed

import (
	"log"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okProtectedAll(L *lua.LState) int {
	L.CheckFunction(1)
	if err := L.PCall(L.GetTop()-1, lua.MultRet, nil); err != nil {
		L.Push(lua.LFalse)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	L.Insert(lua.LTrue, 1)
	return L.GetTop()
}

func okForwardsArguments(L *lua.LState) int {
	top := L.GetTop()
	L.Push(L.GetGlobal("print"))
	for i := 1; i <= top; i++ {
		L.Push(L.Get(i))
	}
	L.Call(top, lua.MultRet)
	return L.GetTop() - top
}

func badBaseTakenLate(L *lua.LState) int {
	L.Push(lua.LTrue)
	base := L.GetTop()
	L.Push(lua.LString("details"))
	return L.GetTop() - base // want return-too-low
}

func badBaseOffByOne(L *lua.LState) int {
	base := L.GetTop()
	L.Push(lua.LTrue)
	for _, entry := range os.Environ() {
		L.Push(lua.LString(entry))
	}
	return L.GetTop() - base - 1 // want return-too-low
}

func badBeyondTheFrame(L *lua.LState) int {
	L.Push(lua.LTrue)
	return L.GetTop() + 1 // want return-too-high
}

func okOneResultPerArgument(L *lua.LState) int {
	top := L.GetTop()
	for i := 1; i <= top; i++ {
		L.Push(lua.LString(strings.ToUpper(L.CheckString(i))))
	}
	return top
}

func okMethodArguments(L *lua.LState) int {
	self, top := L.CheckTable(1), L.GetTop()
	for i := 2; i <= top; i++ {
		L.Push(self.RawGet(L.Get(i)))
	}
	return top - 1
}

func okReplacesInPlace(L *lua.LState) int {
	for i := 1; i <= L.GetTop(); i++ {
		L.Replace(i, lua.LString(L.Get(i).String()))
	}
	return L.GetTop()
}

func okReplacesTheTop(L *lua.LState) int {
	L.Push(lua.LNil)
	if dir, err := os.Getwd(); err == nil {
		L.Replace(-1, lua.LString(dir))
	}
	return 1
}

func okRemovesSelf(L *lua.LState) int {
	L.CheckTable(1)
	L.Remove(1)
	return L.GetTop()
}

func okPadsWithSetTop(L *lua.LState) int {
	L.SetTop(0)
	L.Push(lua.LTrue)
	L.SetTop(3)
	return 3
}

func okRollsBack(L *lua.LState) int {
	base := L.GetTop()
	for _, word := range strings.Fields(L.CheckString(1)) {
		if word == "" {
			L.SetTop(base)
			return 0
		}
		L.Push(lua.LString(word))
	}
	return L.GetTop() - base
}

func okPopsAllArguments(L *lua.LState) int {
	name := L.CheckString(1)
	L.Pop(L.GetTop())
	L.Push(lua.LString(name))
	return 1
}

func badPopsAfterPushing(L *lua.LState) int {
	L.Push(lua.LTrue)
	L.Pop(L.GetTop())
	return 1 // want return-too-high
}

func okInsertsNilBeforeMessage(L *lua.LState) int {
	L.Push(lua.LString("refused"))
	L.Insert(lua.LNil, L.GetTop())
	return 2
}

func okScratchTable(L *lua.LState) int {
	L.Push(L.NewTable())
	L.SetField(L.Get(-1), "version", lua.LNumber(1))
	return 1
}

func okMovesFromThread(L *lua.LState) int {
	thread, _ := L.NewThread()
	thread.Push(L.CheckFunction(1))
	thread.Call(0, 2)
	thread.XMoveTo(L, 2)
	return 2
}

func okMovesAllFromThread(L *lua.LState) int {
	thread, _ := L.NewThread()
	thread.Push(L.CheckFunction(1))
	thread.Call(0, lua.MultRet)
	n := thread.GetTop()
	thread.XMoveTo(L, n)
	return n
}

func okMovesToThread(L *lua.LState) int {
	thread := L.CheckThread(1)
	L.Push(lua.LTrue)
	L.XMoveTo(thread, 1)
	return 0
}

func okResumes(L *lua.LState) int {
	_, err, values := L.Resume(L.CheckThread(1), L.CheckFunction(2))
	L.Push(lua.LBool(err == nil))
	for _, value := range values {
		L.Push(value)
	}
	return 1 + len(values)
}

func okRequestedCount(L *lua.LState) int {
	n := L.CheckInt(2)
	if n < 0 {
		L.ArgError(2, "negative count")
	}
	L.Push(L.CheckFunction(1))
	L.Call(0, n)
	return n
}

func badCallLeavesNothing(L *lua.LState) int {
	L.Push(L.GetGlobal("now"))
	L.Call(0, 0)
	return 1 // want return-too-high
}

func okRegistry(L *lua.LState) int {
	registry := L.Get(lua.RegistryIndex).(*lua.LTable)
	L.Push(registry.RawGetString("session"))
	return 1
}

func okUpvalueCounter(L *lua.LState) int {
	n := L.CheckNumber(lua.UpvalueIndex(1)) + 1
	L.Replace(lua.UpvalueIndex(1), n)
	L.Push(n)
	return 1
}

// A pseudo-index proves nothing about the arguments.
func badUpvalueNotPushed(L *lua.LState) int {
	L.CheckTable(lua.UpvalueIndex(1)).Append(lua.LTrue)
	return 1 // want return-too-high
}

func okOpensLibrary(L *lua.LState) int {
	return lua.OpenMath(L)
}

func okExtendsLibrary(L *lua.LState) int {
	lua.OpenString(L)
	L.SetField(L.Get(-1), "empty", lua.LString(""))
	return 1
}

func okLoaderRunsSource(L *lua.LState) int {
	if err := L.DoString("return {}"); err != nil {
		L.RaiseError("%v", err)
	}
	return 1
}

func okLoaderRegistersModule(L *lua.LState) int {
	L.Push(L.RegisterModule("frame", map[string]lua.LGFunction{"registry": okRegistry}))
	return 1
}

// A handler is always given the error, so returning it unchanged needs no push.
func okErrorHandler(L *lua.LState) int {
	handler := L.NewFunction(func(L *lua.LState) int {
		log.Print(L.Get(1))
		return 1
	})
	L.Push(L.CheckFunction(1))
	L.Push(lua.LBool(L.PCall(0, 0, handler) == nil))
	return 1
}

func keepError(L *lua.LState) int {
	log.Print(L.CheckAny(1))
	return 1
}

func okNamedErrorHandler(L *lua.LState) int {
	err := L.CallByParam(lua.P{Fn: L.CheckFunction(1), Protect: true, Handler: L.NewFunction(keepError)})
	L.Push(lua.LBool(err == nil))
	return 1
}
