package whatisacallback

import (
	"log"
	"os"
	"runtime"
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

func checkPort(L *lua.LState) int { // is not-a-callback
	port := L.CheckInt(1)
	if port < 0 {
		return 8080
	}
	return port
}

func okUsesPort(L *lua.LState) int {
	L.Push(lua.LString(strconv.Itoa(checkPort(L))))
	return 1
}

func findFlag(L *lua.LState) int { // is not-a-callback
	for i := 1; i <= L.GetTop(); i++ {
		if L.Get(i) == lua.LTrue {
			return i
		}
	}
	return -1
}

func okUsesIndex(L *lua.LState) int {
	if findFlag(L) < 0 {
		return 0
	}
	L.Push(lua.LTrue)
	return 1
}

func exitCode(L *lua.LState) int { // is not-a-callback
	if L.DoString("main()") != nil {
		return 2
	}
	return 0
}

func runMain() {
	L := lua.NewState()
	os.Exit(exitCode(L))
}

// Its result is pushed as a value, and never returned as a count.
func status(L *lua.LState, script string) int {
	if L.DoString(script) != nil {
		return 1
	}
	return 0
}

func okPushesStatus(L *lua.LState) int {
	L.Push(lua.LNumber(status(L, "x = 1")))
	return 1
}

func pushedBy(L *lua.LState, text string) (length int) {
	L.Push(lua.LString(text))
	return len(text)
}

func okHelperResultIsNoCount(L *lua.LState) int {
	L.Push(lua.LNumber(pushedBy(L, L.CheckString(1))))
	return 2
}

// Called from Go, but registered too.
func badBothWays(L *lua.LState) int {
	return 3 // want return-too-high
}

func registerBoth(L *lua.LState) {
	log.Print(badBothWays(L))
	L.Register("both", badBothWays)
}

func okOptionsFromData(L *lua.LState) int { // is undecided
	L.Push(lua.LTrue)
	return runtime.NumCPU()
}
