// The comparison with nil is laid out in unusual ways.
package niltriggerlayout

import (
	lua "github.com/yuin/gopher-lua"
)

func First(t *lua.LTable, a, b string) bool {
	return t.RawGetString(a+ // want compare-go-nil
		b) == nil
}
func Second(t *lua.LTable) bool {
	v := t. // the name
		RawGetString("a")
	return v == nil // want compare-go-nil
}
func Third(t *lua.LTable) bool { v := t.RawGetString("a"); return v == /* none */ nil } // want compare-go-nil
func Fourth(t *lua.LTable) bool {
	v := t.RawGetString("a")
	return (v) == nil // want compare-go-nil
}
