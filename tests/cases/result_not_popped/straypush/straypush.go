package straypush

import lua "github.com/yuin/gopher-lua"

type Bell struct {
	vm      *lua.LState
	handler lua.LValue
}

func (b *Bell) ring() {
	b.vm.Push(b.handler) // want result-not-popped
	b.vm.CallByParam(lua.P{Fn: b.handler})
}

func (b *Bell) Ring() { b.ring() }

func (b *Bell) tagged(tag string) { // caller is undecided
	b.vm.Push(lua.LString(tag)) // miss result-not-popped
	b.vm.CallByParam(lua.P{Fn: b.handler})
}

func (b *Bell) Tag(tag string) {
	println(tag)
	b.tagged(tag)
}

func (b *Bell) RingIf(isLoud bool) { // caller is balanced
	if isLoud {
		b.vm.Push(lua.LTrue)
	}
	b.vm.CallByParam(lua.P{Fn: b.handler})
	if isLoud {
		b.vm.Pop(1)
	}
}

func (b *Bell) pushRecord() { // caller is hands-over
	record := b.vm.NewTable()
	b.vm.Push(record)
	b.vm.CallByParam(lua.P{Fn: b.handler}, record)
}

func (b *Bell) Record() lua.LValue {
	b.pushRecord()
	defer b.vm.Pop(1)
	return b.vm.Get(-1)
}

func (b *Bell) pushNext() { // caller is hands-over
	b.vm.Push(b.vm.GetGlobal("next_step"))
	b.vm.CallByParam(lua.P{Fn: b.handler})
}

func (b *Bell) Step() {
	b.pushNext()
	b.vm.Call(0, 0)
}

func pushObject(L *lua.LState, setUp lua.LValue) { // caller is discarded
	object := L.NewTable()
	L.Push(object)
	L.CallByParam(lua.P{Fn: setUp}, object)
}

func construct(L *lua.LState) int {
	pushObject(L, L.CheckFunction(1))
	return 1
}

func PushObject(L *lua.LState, setUp lua.LValue) { // caller is assumed
	object := L.NewTable()
	L.Push(object)
	L.CallByParam(lua.P{Fn: setUp}, object)
}

// Other packages finish the call.
type Request struct{ state *lua.LState }

func (r *Request) Begin(name string) { // caller is assumed
	r.state.Push(r.state.GetGlobal(name))
	r.state.CallByParam(lua.P{Fn: r.state.GetGlobal("trace")})
}

func (r *Request) add(v lua.LValue) { // caller is undecided
	r.state.Push(v)
	r.state.CallByParam(lua.P{Fn: r.state.GetGlobal("trace")}, v)
}

func (r *Request) With(v lua.LValue) *Request {
	r.add(v)
	return r
}

func (r *Request) End() { r.state.Call(0, 0) }

func (r *Request) EndWithOne() { r.state.Call(1, 0) }

// The callback returns what a function value pushes.
var openers = map[string]func(*Bell){"chime": openChime}

func openChime(b *Bell) { // caller is undecided
	module := b.vm.NewTable()
	b.vm.Push(module)
	b.vm.CallByParam(lua.P{Fn: b.handler}, module)
}

func (b *Bell) Open(name string) lua.LValue {
	openers[name](b)
	defer b.vm.Remove(-1)
	return b.vm.Get(-1)
}
