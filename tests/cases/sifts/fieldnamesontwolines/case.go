// The names of two fields of one type stand on two lines.
package fieldnamesontwolines

import (
	"example.org/ext"
	lua "github.com/yuin/gopher-lua"
)

type pair struct {
	main,
	spare *lua.LState
}

func (p *pair) handsOnBeforeThePop() { // caller is assumed
	p.main.Push(p.main.GetGlobal("f"))
	p.main.Call(0, 1)
	ext.Do(p.main)
	p.main.Pop(1)
}
