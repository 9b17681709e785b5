// Package controlflow covers Go's control flow.
package controlflow

import (
	"log"
	"os"
	"runtime"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

func okElseIfChain(L *lua.LState) int {
	if n := L.CheckInt(1); n < 0 {
		L.Push(lua.LString("negative"))
	} else if n > 0 {
		L.Push(lua.LString("positive"))
	} else {
		L.Push(lua.LString("zero"))
	}
	return 1
}

func badElseIfChain(L *lua.LState) int {
	if n := L.CheckInt(1); n < 0 {
		L.Push(lua.LString("negative"))
	} else if n > 0 {
		L.Push(lua.LString("positive"))
	}
	return 1 // want returns-argument
}

func okDefaultFirst(L *lua.LState) int {
	switch L.ToString(1) {
	default:
		L.Push(lua.LNil)
		fallthrough
	case "one":
		L.Push(lua.LTrue)
	}
	if L.ToString(1) == "one" {
		return 1
	}
	return 2
}

func okFallthroughCounts(L *lua.LState) int {
	n := 0
	switch L.ToInt(1) {
	case 3:
		L.Push(lua.LNumber(3))
		n++
		fallthrough
	case 2:
		L.Push(lua.LNumber(2))
		n++
		fallthrough
	default:
		L.Push(lua.LNumber(1))
		n++
	}
	return n
}

func badBreakSkipsPush(L *lua.LState) int {
	switch name := L.ToString(1); {
	case strings.HasPrefix(name, "_"):
		if len(name) == 1 {
			break
		}
		L.Push(lua.LTrue)
	default:
		L.Push(lua.LFalse)
	}
	return 1 // want return-too-high
}

func okTypeSwitch(L *lua.LState) int {
	switch v := L.Get(1).(type) {
	case lua.LString, lua.LNumber:
		L.Push(v)
	case *lua.LTable:
		L.Push(v.RawGetInt(1))
	default:
		L.TypeError(1, lua.LTTable)
	}
	return 1
}

func badTypeSwitch(L *lua.LState) int {
	switch v := L.Get(1).(type) {
	case lua.LString:
		L.Push(v)
	case *lua.LTable:
		L.Push(v.RawGetInt(1))
	}
	return 1 // want return-too-high
}

var inbox = make(chan string)

func okSelect(L *lua.LState) int {
	select {
	case text := <-inbox:
		L.Push(lua.LString(text))
	case <-time.After(time.Second):
		L.Push(lua.LNil)
	}
	return 1
}

func badSelectDefault(L *lua.LState) int {
	select {
	case text := <-inbox:
		L.Push(lua.LString(text))
	default:
	}
	return 1 // want return-too-high
}

func okBlocksForever(L *lua.LState) int {
	if L.ToBool(1) {
		select {}
	} else {
		L.Push(lua.LTrue)
	}
	return 1
}

func okExits(L *lua.LState) int {
	switch L.ToInt(1) {
	case 0:
		os.Exit(0)
	case 1:
		log.Fatalf("stopped")
	case 2:
		log.Panicln("stopped")
	case 3:
		runtime.Goexit()
	case 4:
		L.Error(lua.LString("stopped"), 1)
	default:
		L.Push(lua.LTrue)
	}
	return 1
}

var logger = log.New(os.Stderr, "", 0)

func okLoggerExits(L *lua.LState) int {
	if dir, err := os.Getwd(); err != nil {
		logger.Fatal(err)
	} else {
		L.Push(lua.LString(dir))
	}
	return 1
}

func badOnlyLogs(L *lua.LState) int {
	if dir, err := os.Getwd(); err != nil {
		log.Println(err)
	} else {
		L.Push(lua.LString(dir))
	}
	return 1 // want return-too-high
}

func badShadowedPanic(L *lua.LState) int {
	panic := func(text string) { log.Print(text) }
	if L.ToBool(1) {
		panic("ignored")
	} else {
		L.Push(lua.LTrue)
	}
	return 1 // want return-too-high
}

const tracing = false

func okConstantCondition(L *lua.LState) int {
	if tracing {
		L.Push(lua.LString("trace"))
	}
	return 0
}

func okTwelveBranches(L *lua.LState) int {
	n, flags := 0, L.CheckString(1)
	if strings.Contains(flags, "a") {
		L.Push(lua.LNumber(1))
		n++
	}
	if strings.Contains(flags, "b") {
		L.Push(lua.LNumber(2))
		n++
	}
	if strings.Contains(flags, "c") {
		L.Push(lua.LNumber(3))
		n++
	}
	if strings.Contains(flags, "d") {
		L.Push(lua.LNumber(4))
		n++
	}
	if strings.Contains(flags, "e") {
		L.Push(lua.LNumber(5))
		n++
	}
	if strings.Contains(flags, "f") {
		L.Push(lua.LNumber(6))
		n++
	}
	if strings.Contains(flags, "g") {
		L.Push(lua.LNumber(7))
		n++
	}
	if strings.Contains(flags, "h") {
		L.Push(lua.LNumber(8))
		n++
	}
	if strings.Contains(flags, "i") {
		L.Push(lua.LNumber(9))
		n++
	}
	if strings.Contains(flags, "j") {
		L.Push(lua.LNumber(10))
		n++
	}
	if strings.Contains(flags, "k") {
		L.Push(lua.LNumber(11))
		n++
	}
	if strings.Contains(flags, "l") {
		L.Push(lua.LNumber(12))
		n++
	}
	return n
}
