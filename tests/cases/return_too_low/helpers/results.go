package helpers

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"example.com/cases/return_too_low/helpers/reply"
)

func openFile(L *lua.LState) (*os.File, int) {
	file, err := os.Open(L.CheckString(1))
	if err != nil {
		return nil, reply.Error(L, err)
	}
	return file, 0
}

func okCountBesideValue(L *lua.LState) int {
	file, n := openFile(L)
	if n > 0 {
		return n
	}
	L.Push(lua.LString(file.Name()))
	return 1
}

func pushNumber(L *lua.LState, text string) error {
	n, err := strconv.Atoi(text)
	if err != nil {
		return fmt.Errorf("parse: %w", err)
	}
	L.Push(lua.LNumber(n))
	return nil
}

func okPushesOnSuccess(L *lua.LState) int {
	if err := pushNumber(L, L.CheckString(1)); err != nil {
		return reply.Error(L, err)
	}
	return 1
}

func badErrorDiscarded(L *lua.LState) int {
	_ = pushNumber(L, L.ToString(1))
	return 1 // want return-too-high
}

var errClosed = errors.New("closed")

type limitError struct{}

func (limitError) Error() string { return "too large" }

func pushSize(L *lua.LState, size int) error {
	switch {
	case size < 0:
		return errClosed
	case size == 0:
		return io.EOF
	case size > 100:
		return limitError{}
	case size > 50:
		return &os.PathError{Op: "read"}
	}
	L.Push(lua.LNumber(size))
	return nil
}

func okErrorsAreNeverNil(L *lua.LState) int {
	if pushSize(L, L.CheckInt(1)) != nil {
		return 0
	}
	return 1
}

func pushField(L *lua.LState, key string) bool {
	if value := L.GetGlobal(key); value != lua.LNil {
		L.Push(value)
		return true
	}
	return false
}

func okShortCircuit(L *lua.LState) int {
	if pushField(L, "a") || pushField(L, "b") {
		return 1
	}
	return 0
}

func badShortCircuit(L *lua.LState) int {
	if pushField(L, "a") && pushField(L, "b") {
		return 2
	}
	return 0 // want return-too-low
}

func okHelpersAsCases(L *lua.LState) int {
	switch {
	case pushField(L, "a"), pushField(L, "b"):
	default:
		L.Push(lua.LNil)
	}
	return 1
}

func pushNils(L *lua.LState, n int) int {
	for range n {
		L.Push(lua.LNil)
	}
	return n
}

func okPushesN(L *lua.LState) int {
	n := pushNils(L, 2)
	L.Push(lua.LString("failed"))
	return n + 1
}

func pushStat(L *lua.LState, withSize bool) {
	L.Push(lua.LTrue)
	if withSize {
		L.Push(lua.LNumber(0))
	}
}

func okFlagArgument(L *lua.LState) int {
	pushStat(L, true)
	pushStat(L, false)
	return 3
}

func badFlagArgument(L *lua.LState) int {
	pushStat(L, L.ToBool(1))
	return 1 // want return-too-low
}

// The fault is reported here, and not at its callers.
func badHelper(L *lua.LState, text string) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(text))
	return 1 // want return-too-low
}

func okFirstCaller(L *lua.LState) int { return badHelper(L, "first") }

func okSecondCaller(L *lua.LState) int { return badHelper(L, "second") }

func pushResult(L *lua.LState, value lua.LValue, err error) int {
	if err != nil {
		return reply.Error(L, err)
	}
	L.Push(value)
	return 1
}

func lookUp(L *lua.LState) (*lua.LState, lua.LValue, error) { return L, lua.LTrue, os.Chdir("/") }

func okResultsAsArguments(L *lua.LState) int {
	return pushResult(lookUp(L))
}

func pushTree(L *lua.LState, value lua.LValue) int {
	table, ok := value.(*lua.LTable)
	if !ok {
		L.Push(value)
		return 1
	}
	n := 0
	for i := 1; i <= table.Len(); i++ {
		n += pushTree(L, table.RawGetInt(i))
	}
	return n
}

func okRecursiveCount(L *lua.LState) int {
	return pushTree(L, L.CheckAny(1))
}

func pushAny(L *lua.LState, value any) {
	switch v := value.(type) {
	case []any:
		list := L.NewTable()
		for _, item := range v {
			pushAny(L, item)
			list.Append(L.Get(-1))
			L.Pop(1)
		}
		L.Push(list)
	case string:
		L.Push(lua.LString(v))
	default:
		L.Push(lua.LNil)
	}
}

func badRecursivePush(L *lua.LState) int {
	pushAny(L, L.CheckUserData(1).Value)
	return 2 // want return-too-high
}

func okCallsItself(L *lua.LState) int {
	dir, err := os.Getwd()
	if err != nil {
		return okCallsItself(L)
	}
	L.Push(lua.LString(dir))
	return 1
}

func pushKnown(L *lua.LState, value any) {
	switch v := value.(type) {
	case string:
		L.Push(lua.LString(v))
	case int:
		L.Push(lua.LNumber(v))
	}
}

func badUnlistedType(L *lua.LState) int {
	pushKnown(L, 0.5)
	return 1 // want return-too-high
}
