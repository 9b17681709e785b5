// gofmt has not seen this file.
package indenteddeclarations

import lua "github.com/yuin/gopher-lua"

func (h *host) idle() {}

 type host struct {
	vm *lua.LState
 }

const script = `
  var ignored`; var ( count int; shared *lua.LState )

func closer() rune {
	last := '}'
	var spare rune
	return max(last, spare)
}
