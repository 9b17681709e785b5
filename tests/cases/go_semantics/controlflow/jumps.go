package controlflow

import (
	"log"
	"os"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okLabelledBreak(L *lua.LState) int {
	n := 0
lines:
	for _, line := range strings.Split(L.CheckString(1), "\n") {
		for _, word := range strings.Fields(line) {
			if word == "#" {
				continue lines
			}
			if word == "end" {
				break lines
			}
			L.Push(lua.LString(word))
			n++
		}
	}
	return n
}

func badLabelledContinue(L *lua.LState) int {
	n := 0
lines:
	for _, line := range strings.Split(L.CheckString(1), "\n") {
		n++
		for _, word := range strings.Fields(line) {
			if word == "#" {
				continue lines
			}
		}
		L.Push(lua.LString(line))
	}
	return n // want return-too-high
}

func okGotoRetries(L *lua.LState) int {
	tries := 0
again:
	dir, err := os.Getwd()
	if err != nil {
		if tries++; tries < 3 {
			goto again
		}
		return 0
	}
	L.Push(lua.LString(dir))
	return 1
}

func badFallsIntoLabel(L *lua.LState) int {
	if L.GetTop() == 0 {
		goto fail
	}
	L.Push(lua.LTrue)
fail:
	L.Push(lua.LNil)
	L.Push(lua.LString("no input"))
	return 2 // want return-too-low
}

func okEventLoop(L *lua.LState) int {
wait:
	for {
		select {
		case text := <-inbox:
			if text == "" {
				break
			}
			L.Push(lua.LString(text))
			break wait
		case <-L.Context().Done():
			L.Push(lua.LNil)
			break wait
		}
	}
	return 1
}

// The break leaves the select, not the loop.
func badBreakInSelect(L *lua.LState) int {
	for {
		select {
		case text := <-inbox:
			L.Push(lua.LString(text))
			break
		case <-L.Context().Done():
			L.Push(lua.LNil)
			return 1 // want return-too-low
		}
	}
}

// The earlier values are abandoned on purpose: Lua gets nil and the message.
func okFailsInMidLoop(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for _, word := range words {
		n, err := strconv.Atoi(word)
		if err != nil {
			L.Push(lua.LNil)
			L.Push(lua.LString(err.Error()))
			return 2
		}
		L.Push(lua.LNumber(n))
	}
	return len(words)
}

func failWith(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}

func okFailsInMidLoopByHelper(L *lua.LState) int {
	top := L.GetTop()
	for i := 1; i <= top; i++ {
		n, err := strconv.Atoi(L.CheckString(i))
		if err != nil {
			return failWith(L, err)
		}
		L.Push(lua.LNumber(n))
	}
	return top
}

func badFailsInMidLoop(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for _, word := range words {
		n, err := strconv.Atoi(word)
		if err != nil {
			L.Push(lua.LNil)
			L.Push(lua.LString(err.Error()))
			return 1 // want return-too-low
		}
		L.Push(lua.LNumber(n))
	}
	return len(words)
}

func badSearchFindsNothing(L *lua.LState) int {
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, L.ToString(1)) {
			L.Push(lua.LString(entry))
			break
		}
	}
	return 1 // want return-too-high
}

func okRangeOverFunc(L *lua.LState) int {
	n := 0
	for word := range strings.FieldsSeq(L.CheckString(1)) {
		L.Push(lua.LString(word))
		n++
	}
	return n
}

func okRangeOverChannel(L *lua.LState) (n int) {
	for text := range inbox {
		L.Push(lua.LString(text))
		n += 1
	}
	return
}

func badBareReturn(L *lua.LState) (n int) {
	L.Push(lua.LTrue)
	return // want return-too-low
}

func badShadowedCount(L *lua.LState) int {
	n := 1
	L.Push(lua.LTrue)
	if L.ToBool(1) {
		L.Push(lua.LFalse)
		n := 2
		log.Print(n)
	}
	return n // want return-too-low
}
