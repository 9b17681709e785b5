// Package failures covers the ways in which callbacks report failure.
package failures

import (
	"fmt"
	"io"
	"os"
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

func pushError(L *lua.LState, err error) {
	if err == nil {
		L.Push(lua.LNil)
		return
	}
	L.Push(lua.LString(err.Error()))
}

func okValueAndError(L *lua.LState) int {
	n, err := strconv.Atoi(L.CheckString(1))
	L.Push(lua.LNumber(n))
	pushError(L, err)
	return 2
}

func errorCount(L *lua.LState, err error) int {
	if err == nil {
		return 0
	}
	L.Push(lua.LString(err.Error()))
	return 1
}

func okOptionalError(L *lua.LState) int {
	n, err := strconv.Atoi(L.CheckString(1))
	L.Push(lua.LNumber(n))
	return 1 + errorCount(L, err)
}

func okKnownError(L *lua.LState) int {
	if _, err := strconv.Atoi(L.CheckString(1)); err != nil {
		L.Push(lua.LNil)
		errorCount(L, err)
		return 2
	}
	return 0
}

func raise(L *lua.LState, format string, args ...any) int {
	L.RaiseError(format, args...)
	return 0
}

func okRaisingHelperReturned(L *lua.LState) int {
	L.Push(lua.LTrue)
	if L.ToBool(1) {
		return raise(L, "refused")
	}
	return 1
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func okStatelessCheck(L *lua.LState) int {
	dir, err := os.Getwd()
	if err == nil {
		L.Push(lua.LString(dir))
	} else {
		check(err)
	}
	return 1
}

func die(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format, args...)
	os.Exit(1)
}

type console struct{}

func (console) abort(text string) { die("%s", text) }

func okExitsTwoCallsDown(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(lua.LTrue)
	} else {
		console{}.abort("refused")
	}
	return 1
}

type failure struct{ text string }

func (f *failure) Error() string { return f.text }

func newFailure(text string) error { return &failure{text} }

func (f *failure) wrap(err error) *failure { return &failure{f.text + err.Error()} }

func pushWord(L *lua.LState) error {
	word := L.CheckString(1)
	if word == "" {
		return newFailure("empty")
	}
	if word == "-" {
		return new(failure).wrap(io.EOF)
	}
	L.Push(lua.LString(word))
	return nil
}

func okOwnErrorConstructor(L *lua.LState) int {
	if err := pushWord(L); err != nil {
		L.Push(lua.LNil)
		pushError(L, err)
		return 2
	}
	return 1
}

func okSwitchOnError(L *lua.LState) int {
	switch pushWord(L) {
	case nil:
		return 1
	case io.EOF:
		return 0
	default:
		L.Push(lua.LNil)
		return 1
	}
}

func okSentinelFirst(L *lua.LState) int {
	err := pushWord(L)
	if err == io.EOF {
		return 0
	}
	if err != nil {
		L.RaiseError("%v", err)
	}
	return 1
}

func pushDirectory(L *lua.LState) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cwd: %w", err)
		}
	}()
	dir, err := os.Getwd()
	if err != nil {
		return
	}
	L.Push(lua.LString(dir))
	return
}

func okErrorWrappedInDefer(L *lua.LState) int {
	if pushDirectory(L) != nil {
		return 0
	}
	return 1
}

func checkStream(L *lua.LState) io.Reader {
	stream, ok := L.CheckUserData(1).Value.(io.Reader)
	if !ok {
		L.Push(lua.LNil)
		L.Push(lua.LString("stream expected"))
		return nil
	}
	return stream
}

func okNilInterfaceMeansPushed(L *lua.LState) int {
	if checkStream(L) == nil {
		return 2
	}
	L.Push(lua.LTrue)
	return 1
}

func badNilMeansPushed(L *lua.LState) int {
	if checkStream(L) == nil {
		return 0 // want return-too-low
	}
	L.Push(lua.LTrue)
	return 1
}

func okChainedSteps(L *lua.LState) int {
	err := os.Chdir(L.CheckString(1))
	if err == nil {
		err = pushDirectory(L)
	}
	if err != nil {
		L.Push(lua.LNil)
		pushError(L, err)
		return 2
	}
	return 1
}
