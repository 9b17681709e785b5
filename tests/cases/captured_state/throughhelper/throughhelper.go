package throughhelper

import lua "github.com/yuin/gopher-lua"

type module struct{ L *lua.LState }

func (m *module) answer(text string) { m.L.Push(lua.LString(text)) }

// Whatever runs the callback may have set the field to the running thread, or not.
func (m *module) Open() {
	m.L.Register("name", func(L *lua.LState) int { // is assumed
		m.answer(L.OptString(1, "nobody"))
		return 1
	})
}
