package registeredandreset

import lua "github.com/yuin/gopher-lua"

type Clock struct {
	vm     *lua.LState
	alarms []func() bool
	faces  []func() bool
}

func (c *Clock) addAlarm(alarm func() bool) { c.alarms = append(c.alarms, alarm) }

func (c *Clock) onAlarm(L *lua.LState) int {
	fn := L.CheckFunction(1)
	c.addAlarm(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func (c *Clock) Tick() {
	for _, alarm := range c.alarms {
		alarm()
	}
	c.vm.SetTop(0)
}

func (c *Clock) addFace(face func() bool) { c.faces = append(c.faces, face) }

// Tick clears what these leave too.
func (c *Clock) onDraw(L *lua.LState) int {
	fn := L.CheckFunction(1)
	c.addFace(func() bool { // caller is assumed
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func (c *Clock) Draw() bool { return c.faces[0]() }
