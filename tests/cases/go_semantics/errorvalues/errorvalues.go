// Package errorvalues covers what is known of an error after it is classified or wrapped.
package errorvalues

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	pkgerrors "github.com/pkg/errors"
	lua "github.com/yuin/gopher-lua"
)

type Reader struct{ Err error }

// Nil is no kind of error, so only one of the three pushes runs.
func (r *Reader) okIsImpliesAnError(L *lua.LState) int {
	if r.Err == nil {
		L.Push(lua.LString("ready"))
	}
	if errors.Is(r.Err, fs.ErrClosed) {
		L.Push(lua.LString("closed"))
	} else if r.Err != nil {
		L.Push(lua.LString("broken"))
	}
	return 1
}

func (r *Reader) okAsImpliesAnError(L *lua.LState) int {
	if r.Err != nil {
		L.Push(lua.LString(r.Err.Error()))
	}
	var pathErr *fs.PathError
	if errors.As(r.Err, &pathErr) {
		L.Push(lua.LString(pathErr.Op))
		return 2
	}
	if r.Err != nil {
		return 1
	}
	return 0
}

func (r *Reader) okIsNotExist(L *lua.LState) int {
	if r.Err == nil {
		L.Push(lua.LTrue)
	}
	if os.IsNotExist(r.Err) {
		return 0
	}
	if r.Err != nil {
		L.RaiseError("%v", r.Err)
	}
	return 1
}

func (r *Reader) badNilIsNoKindOfError(L *lua.LState) int {
	if errors.Is(r.Err, fs.ErrClosed) {
		L.Push(lua.LFalse)
		return 1
	}
	L.Push(lua.LTrue)
	if r.Err == nil {
		return 0 // want return-too-low
	}
	return 1
}

func okWrapKeepsNil(L *lua.LState) int {
	dir, err := os.Getwd()
	if err == nil {
		L.Push(lua.LString(dir))
	}
	if err = pkgerrors.Wrap(err, "getwd"); err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	return 1
}

func badErrorfIsNeverNil(L *lua.LState) int {
	dir, err := os.Getwd()
	if err == nil {
		L.Push(lua.LString(dir))
	}
	if err = fmt.Errorf("getwd: %w", err); err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2 // want return-too-low
	}
	return 1
}

func pushHost(L *lua.LState) error {
	host, err := os.Hostname()
	if err == nil {
		L.Push(lua.LString(host))
	}
	return pkgerrors.WithStack(err)
}

func okWrappedByHelper(L *lua.LState) int {
	if err := pushHost(L); err != nil {
		return 0
	}
	return 1
}

func badWrappedByHelper(L *lua.LState) int {
	if err := pushHost(L); err == nil {
		return 0 // want return-too-low
	}
	return 0
}

func pushSize(L *lua.LState, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return errors.Join(fs.ErrInvalid, err)
	}
	L.Push(lua.LNumber(info.Size()))
	return nil
}

func okJoinOfAnError(L *lua.LState) int {
	if pushSize(L, os.Stdin) != nil {
		return 0
	}
	return 1
}

func badJoinMayFail(L *lua.LState) int {
	L.Push(lua.LTrue)
	if err := errors.Join(os.Stdin.Close(), os.Stdout.Close()); err != nil {
		L.Push(lua.LString(err.Error()))
	}
	return 1 // want return-too-low
}

func pushNext(ctx context.Context, L *lua.LState, ticks <-chan time.Time) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case tick := <-ticks:
		L.Push(lua.LNumber(tick.Unix()))
		return nil
	}
}

func okDoneContextHasAnError(L *lua.LState) int {
	if err := pushNext(L.Context(), L, time.After(time.Second)); err != nil {
		return 0
	}
	return 1
}

func badDoneContext(L *lua.LState) int {
	if err := pushNext(L.Context(), L, time.After(time.Second)); err != nil {
		L.Push(lua.LString(err.Error()))
		return 2 // want return-too-high
	}
	return 1
}
