// Package returningscript runs scripts whose text is in sight.
package returningscript

import lua "github.com/yuin/gopher-lua"

type Host struct{ vm *lua.LState }

func (h *Host) BadReturnsANumber() error {
	return h.vm.DoString("count = count + 1\nreturn count") // want result-not-popped
}

func (h *Host) OkReturnsNothing() error { // caller is balanced
	return h.vm.DoString("count = count + 1")
}

func (h *Host) OkDefinesAFunction() error { // caller is assumed
	return h.vm.DoString("function next_id() return count end")
}

func (h *Host) OkReturnsACall() error { // caller is assumed
	return h.vm.DoString("return tick()")
}

func (h *Host) OkHasAComment() error { // caller is assumed
	return h.vm.DoString("count = 0 -- return count")
}
