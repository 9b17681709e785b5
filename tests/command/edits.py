"""A small correct project, and edits to it that each cause a finding in a file they leave alone.

In a file, `«name|right|wrong»` marks the place of the edit with that name.
"""

import re

LUA = 'lua "github.com/yuin/gopher-lua"'
_PLACE = re.compile(r"«([^|]+)\|([^|]*)\|([^»]*)»")
_LONG = "println(); " * 60
DELETIONS = {"a file with a reset is deleted": "engine/reset.go"}


def _file(package, imports, body):
    paths = (LUA if name == "lua" else f'"example.com/app/{name}"' for name in imports.split())
    return f"package {package}\n\n" + "".join(f"import {path}\n" for path in paths) + body


_FILES = {
    "shape/shape.go": _file(
        "shape",
        "",
        """
const Results = «a constant changes|1|2»

var Axes = [...]string{"x", "y"«an array gains a member||, "z"»}

type Kind int

const (
	Small Kind = iota
	Large«an enum gains a member||
	Huge»
)
""",
    ),
    "fail/fail.go": """package fail

func Now() {
	«a helper stops exiting|panic("no")|println("no")»
}
""",
    "util/one.go": _file(
        "util",
        "lua",
        """
func one(L *lua.LState) {
	«a helper stops pushing|L.Push(lua.LTrue)|_ = L»
}

func Help(L *lua.LState) {
	L.Push(lua.LString(`usage:
type a name
func is a word too`))
	«a helper changes below a raw string|_ = L|L.Pop(1)»
}
""",
    ),
    "util/api.go": _file("util", "lua", "\nfunc One(L *lua.LState) { one(L) }\n"),
    "store/store.go": _file(
        "store",
        "lua shape util fail",
        """
func first(L *lua.LState) int {
	L.Push(lua.LTrue)
	return shape.Results
}

func second(L *lua.LState) int {
	util.One(L)
	return 1
}

func help(L *lua.LState) int {
	util.Help(L)
	return 1
}

func axes(L *lua.LState) int {
	for _, axis := range shape.Axes {
		L.Push(lua.LString(axis))
	}
	return 2
}

func size(L *lua.LState) int {
	switch shape.Kind(L.CheckInt(1)) {
	case shape.Small:
		L.Push(lua.LNumber(1))
	case shape.Large:
		L.Push(lua.LNumber(2))
	}
	return 1
}

func must(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(lua.LTrue)
	} else {
		fail.Now()
	}
	return 1
}

func Open(L *lua.LState) {
	L.Register("first", first)
	L.Register(secondName, second)
}
""",
    ),
    "store/names.go": """package store

const secondName = «a string constant becomes a duplicate name|"second"|"first"»
""",
    "count/count.go": _file(
        "count", "lua", "\nfunc Width(L *lua.LState) int {\n\tL.CheckTable(1)\n\treturn 80\n}\n"
    ),
    "count/use.go": _file(
        "count",
        "lua",
        "\nfunc half(L *lua.LState) int {\n\tL.Push(lua.LNumber(Width(L) / 2))\n\treturn 1\n}\n",
    ),
    "engine/engine.go": _file(
        "engine",
        "lua",
        """
type Engine struct{ L *lua.LState }

func Ask(L *lua.LState) lua.LValue {
	L.Push(L.GetGlobal("ask"))
	L.Call(0, 1)
	return L.Get(-1)
}

func (e *Engine) peek() lua.LValue {
	e.L.Push(e.L.GetGlobal("peek"))
	e.L.Call(0, 1)
	return e.L.Get(-1)
}
""",
    ),
    "engine/use.go": """package engine

func (e *Engine) Show() string {
	value := e.peek()
	«a caller drops its Pop|e.L.Pop(1)|_ = e»
	return value.String()
}
""",
    "clock/tick.go": "package clock\n\nfunc Hours() int { return 24 }\n",
    "engine/tick.go": _file(
        "engine",
        "lua",
        """
type Timer struct{ vm *lua.LState }

func (t *Timer) Tick() bool {
	t.vm.Push(t.vm.GetGlobal("tick"))
	t.vm.Call(0, 1)
	return t.vm.ToBool(-1)
}
""",
    ),
    "engine/lease.go": _file(
        "engine",
        "lua",
        """
type Lease struct{ held *lua.LState }

func (l *Lease) State() *lua.LState { return l.held }

func (l *Lease) Renew() bool {
	l.held.Push(l.held.GetGlobal("renew"))
	l.held.Call(0, 1)
	return l.held.ToBool(-1)
}
""",
    ),
    "engine/expiry.go": """package engine

func Expire(l *Lease) {
	«a reset through a getter is removed|l.State().SetTop(0)|_ = l»
}
""",
    "engine/reset.go": """package engine

func (t *Timer) Frame() {
	t.Tick()
	«a reset is removed|t.vm.SetTop(0)|_ = t»
}
""",
    "drop/drop.go": _file(
        "drop",
        "lua",
        "\nfunc Last(L *lua.LState) {\n\t«a helper of a caller drops its Pop|L.Pop(1)|_ = L»\n}\n",
    ),
    "host/host.go": _file(
        "host",
        "lua engine drop",
        """
type Host struct{ state *lua.LState }

func (h *Host) Serve() {
	for {
		println(engine.Ask(h.state).String())
		drop.Last(h.state)
	}
}
""",
    ),
    "codec/codec.go": _file(
        "codec",
        "lua",
        """
type encoder interface{ Encode(L *lua.LState) }

var current encoder

func encode(L *lua.LState) int {
	current.Encode(L)
	return 1
}
""",
    ),
    "text/text.go": _file(
        "text",
        "lua",
        """
type Text struct{}

func (Text) Encode(L *lua.LState) { «a method behind an interface changes|L.Push(lua.LTrue)|_ = L» }
""",
    ),
    "pair/pair.go": _file(
        "pair",
        "lua global",
        """
func pair(L *lua.LState) int {
	L.Push(lua.LTrue)
	«a callback that Go calls by its Lua name returns less|L.Push(lua.LTrue); return 2|return 1»
}

func pushed(L *lua.LState) int {
	L.Push(lua.LTrue)
	«a callback that Go is handed returns less|L.Push(lua.LTrue); return 2|return 1»
}

func reset(L *lua.LState) int {
	«a callback stops resetting a shared state|global.L.SetTop(0)|_ = L»
	«a callback stops assigning to a shared variable|global.Results = 1|_ = L»
	return 0
}

func Open(L *lua.LState) {
	L.Register("pair", pair)
	L.SetGlobal("reset", L.NewFunction(reset))
}

func Push(L *lua.LState) { L.Push(L.NewFunction(pushed)) }
""",
    ),
    "global/global.go": _file("global", "lua", "\nvar L = lua.NewState()\n\nvar Results = 2\n"),
    "poll/poll.go": _file(
        "poll",
        "lua global",
        """
func Poll() bool {
	global.L.Push(global.L.GetGlobal("poll"))
	global.L.Call(0, 1)
	return global.L.ToBool(-1)
}

func results(L *lua.LState) int {
	L.Push(lua.LTrue)
	return global.Results
}
""",
    ),
    "ask/ask.go": _file(
        "ask",
        "lua pair",
        """
func ByName() (bool, bool) {
	L := lua.NewState()
	pair.Open(L)
	L.Push(L.GetGlobal("pair"))
	L.Call(0, 2)
	return L.ToBool(-2), L.ToBool(-1)
}

func ByValue() (bool, bool) {
	L := lua.NewState()
	pair.Push(L)
	L.Call(0, 2)
	return L.ToBool(-2), L.ToBool(-1)
}
""",
    ),
    "module/module.go": _file(
        "module",
        "lua",
        """
type Module struct {
	State  *lua.LState
	encode func(*lua.LState)
}

func (m *Module) size(L *lua.LState) int {
	L.Push(lua.LTrue)
	«a callback that is a method returns less|L.Push(lua.LTrue); return 2|return 1»
}

func (m *Module) maker(_ *lua.LState) lua.LGFunction {
	return func(L *lua.LState) int {
		L.Push(lua.LTrue)
		«a callback that a factory makes returns less|L.Push(lua.LTrue); return 2|return 1»
	}
}

func (m *Module) Open(L *lua.LState) {
	L.SetGlobal("size", L.NewFunction(m.size))
	set(L, "made", m.maker(L))
	L.SetGlobal("inline", L.NewFunction(func(L *lua.LState) int {
		L.Push(lua.LTrue)
		«a callback that is a literal returns less|L.Push(lua.LTrue); return 2|return 1»
	}))
}

func set(L *lua.LState, name string, f lua.LGFunction) { L.Register(name, f) }

func pushTrue(L *lua.LState) {
	«a function in a field stops pushing|L.Push(lua.LTrue)|_ = L»
}

func New() *Module { return &Module{encode: pushTrue} }

func empty(L *lua.LState) { L.SetTop(0) }

func (m *Module) Rest() {
	«a field is no longer handed to its reset|empty(m.State)|_ = m»
}
""",
    ),
    "module/use.go": _file(
        "module",
        "lua",
        """
func (m *Module) encoded(L *lua.LState) int {
	m.encode(L)
	return 1
}

func (m *Module) Step() bool {
	m.State.Push(m.State.GetGlobal("step"))
	m.State.Call(0, 1)
	return m.State.ToBool(-1)
}
""",
    ),
    "client/client.go": _file(
        "client",
        "lua module",
        "".join(
            f"""
func {name.title()}(m *module.Module) (bool, bool) {{
	L := lua.NewState()
	m.Open(L)
	L.Push(L.GetGlobal("{name}"))
	L.Call(0, 2)
	return L.ToBool(-2), L.ToBool(-1)
}}
"""
            for name in ("size", "made", "inline")
        ),
    ),
    "plain/plain.go": f"""package plain

type Size struct {{
	Name string
}}

func (Size) Count() int {{ return «a short method without Lua gives another number|1|2» }}

func Twice(f func()) {{
	{_LONG}
	f()
	«a long function runs a literal less often|f()|_ = f»
}}

func Describe() string {{
	{_LONG}
	return "long"
}}
""",
    "sized/sized.go": _file(
        "sized",
        "lua plain",
        """import "fmt"

type vm struct{ *lua.LState }

func count(L *lua.LState) int {
	L.Push(lua.LTrue)
	return plain.Size{}.Count()
}

func twice(L *lua.LState) int {
	plain.Twice(func() { L.Push(lua.LTrue) })
	return 2
}

func describe(L *lua.LState) int {
	L.Push(lua.LString(text()))
	return 1
}

func text() string { return plain.Describe() }

func printed(L *lua.LState) int {
	_ = fmt.Sprint(loud{L})
	return 1
}

func quiet(L *lua.LState) int {
	vm{L}.Push(lua.LTrue)
	return 0
}
""",
    ),
    "sized/loud.go": _file(
        "sized",
        "lua",
        """
type loud struct{ state *lua.LState }

func (l loud) String() string {
	«a method that fmt runs stops pushing|l.state.Push(lua.LTrue)|_ = l»
	return ""
}
""",
    ),
    "sized/quiet.go": _file(
        "sized",
        "lua",
        "\nvar _ lua.LValue\n\n«a method stops hiding another|func (vm) Push(lua.LValue) {}|»\n",
    ),
    "pool/pool.go": _file(
        "pool",
        "lua",
        """import "sync"

var States = sync.Pool{New: func() any { return lua.NewState() }}

func Serve() bool {
	L := States.Get().(*lua.LState)
	defer States.Put(L)
	L.Push(L.GetGlobal("serve"))
	L.Call(0, 1)
	return L.ToBool(-1)
}
""",
    ),
    "sweep/sweep.go": _file(
        "sweep",
        "lua pool",
        """
func Sweep() {
	L := pool.States.Get().(*lua.LState)
	«a state is no longer reset on its way back to a pool|L.SetTop(0)|_ = L»
	pool.States.Put(L)
}
""",
    ),
    "lend/lend.go": _file(
        "lend",
        "lua",
        """import "log"

func note(L *lua.LState) int {
	«a callback no longer lends its state|log.New(sink{L}, "", 0).Print()|log.Print()»
	return 0
}
""",
    ),
    "lend/sink.go": _file(
        "lend",
        "lua",
        """
type sink struct{ lent *lua.LState }

func (s sink) Write(text []byte) (int, error) {
	s.lent.Push(s.lent.GetGlobal("write"))
	s.lent.Call(0, 1)
	return s.lent.ToInt(-1), nil
}
""",
    ),
    "wrap/wrap.go": _file(
        "wrap",
        "lua",
        """
func wrapped(body func(*lua.LState)) lua.LGFunction {
	return func(L *lua.LState) int {
		body(L)
		return 1
	}
}

type step func(*lua.LState)

func inner(run step) lua.LGFunction {
	return func(L *lua.LState) int {
		run(L)
		return 1
	}
}

func outer(run func(*lua.LState)) lua.LGFunction { return inner(run) }

var Late = outer(late)
""",
    ),
    "wrap/body.go": _file(
        "wrap",
        "lua",
        """
func body(L *lua.LState) { «a function that a wrapper runs stops pushing|L.Push(lua.LTrue)|_ = L» }

var Functions = map[string]lua.LGFunction{"yes": wrapped(body)}

func late(L *lua.LState) { «a function behind two wrappers stops pushing|L.Push(lua.LTrue)|_ = L» }
""",
    ),
    "setter/hooks.go": _file(
        "setter",
        "lua",
        """
var hooks struct{ on func(*lua.LState) }

func set(f func(*lua.LState)) { hooks.on = f }

func fire(L *lua.LState) int {
	hooks.on(L)
	return 1
}
""",
    ),
    "setter/one.go": _file(
        "setter",
        "lua",
        """
func one(L *lua.LState) { «a function is stored from a file without Lua|L.Push(lua.LTrue)|_ = L» }
""",
    ),
    "setter/open.go": "package setter\n\nfunc Open() { set(one) }\n",
    "factory/make.go": _file(
        "factory",
        "lua",
        """
func truth(kind string) lua.LGFunction {
	return func(L *lua.LState) int {
		if kind == "yes" {
			L.Push(lua.LTrue)
		}
		return 1
	}
}
""",
    ),
    "factory/use.go": _file(
        "factory",
        "lua",
        """
func Open(L *lua.LState) { L.Register("truth", truth("«a factory gets a new constant|yes|no»")) }
""",
    ),
    "job/job.go": _file(
        "job",
        "lua",
        """
func run(L *lua.LState, done chan error) {
	L.Push(L.GetGlobal("job"))
	done <- L.PCall(0, «a goroutine asks for no result|1|0», nil)
}
""",
    ),
    "job/start.go": _file(
        "job",
        "lua",
        """
func Start() bool {
	L, done := lua.NewState(), make(chan error)
	go run(L, done)
	return <-done == nil && L.ToBool(-1)
}
""",
    ),
    "alias/alias.go": _file(
        "named",
        "lua",
        """
func Plain(L *lua.LState) { «a package is not named as its folder|L.Push(lua.LTrue)|_ = L» }

func Aliased(L *lua.LState) { «a package is imported under an alias|L.Push(lua.LTrue)|_ = L» }

func Dotted(L *lua.LState) { «a package is imported with a dot|L.Push(lua.LTrue)|_ = L» }
""",
    ),
    **{
        f"importer/{name}.go": _file(
            "importer",
            "lua",
            f"""import {alias} "example.com/app/alias"

func {name}(L *lua.LState) int {{
	{qualifier}{name.title()}(L)
	return 1
}}
""",
        )
        for name, alias, qualifier in [
            ("plain", "", "named."),
            ("aliased", "other", "other. // see\n\t\t"),
            ("dotted", ".", ""),
        ]
    },
    "slot/fill.go": _file(
        "slot",
        "lua",
        """
type slots struct {
	direct  func(*lua.LState)
	wrapped func(*lua.LState)
	moved   func(*lua.LState)
	given   func(*lua.LState)
}

func sent(L *lua.LState) { «a function that a setter stores stops pushing|L.Push(lua.LTrue)|_ = L» }

func (s *slots) set(f func(*lua.LState)) { s.given = f }

func (s *slots) relay(f func(*lua.LState)) { s.set(f) }

func send(s *slots) {
	s.relay(sent)
}

type spare struct{ moved func(*lua.LState) }

func find() *«a function is stored in the field of another type|spare|slots» { return nil }

func idle(*lua.LState) {}

func setUp() { find().moved = idle }

func both(L *lua.LState) {
	«a function that is called and then stored stops pushing|L.Push(lua.LTrue)|_ = L»
}

func (s *slots) fill(L *lua.LState) {
	both(L)
	chosen := both
	s.direct = chosen
}

func inner(L *lua.LState) { «a helper of a stored literal stops pushing|L.Push(lua.LTrue)|_ = L» }

func (s *slots) wrap() {
	s.wrapped = func(L *lua.LState) { inner(L) }
}
""",
    ),
    "slot/use.go": _file(
        "slot",
        "lua",
        "".join(
            f"\nfunc (s *slots) {name}Value(L *lua.LState) int {{\n\ts.{name}(L)\n\treturn 1\n}}\n"
            for name in ("direct", "wrapped", "moved", "given")
        ),
    ),
    "keep/keep.go": _file(
        "keep",
        "lua",
        """import "sync"

type Keep struct {
	Far, Got, Cut, Read *lua.LState

	Pool sync.Pool
}

func (k *Keep) State() *lua.LState { return k.Got }

func wipe(L *lua.LState) { L.SetTop(0) }

func tidy(L *lua.LState) { «a helper no longer calls a reset|wipe(L)|_ = L» }

func (k *Keep) RestFar() { tidy(k.Far) }

func clean(L *lua.LState) { «a helper stops resetting what a getter gives|L.SetTop(0)|_ = L» }

func (k *Keep) RestGot() { clean(k.State()) }

func scrub(L *lua.LState) { «a helper stops resetting what a pool gives|L.SetTop(0)|_ = L» }

func (k *Keep) RestPool() { scrub(k.Pool.Get().(*lua.LState)) }

func before(L *lua.LState) { «a helper stops its caller short of a reset|_ = L|panic(L)» }

func (k *Keep) RestCut() {
	L := k.Cut
	before(L)
	wipe(L)
}

func (k *Keep) RestRead() {
	«a reset is removed for code that does not name the state|k.Read.SetTop(0)|_ = k»
}
""",
    ),
    "kept/kept.go": _file(
        "kept",
        "lua keep",
        """
func Pooled(k *keep.Keep) bool {
	L := k.Pool.Get().(*lua.LState)
	defer k.Pool.Put(L)
	L.Push(L.GetGlobal("pooled"))
	L.Call(0, 1)
	return L.ToBool(-1)
}

func start(k *keep.Keep) { k.Read.Push(k.Read.GetGlobal("start")); k.Read.Call(0, 1) }

func top(k *keep.Keep) bool { return k.Read.ToBool(-1) }
"""
        + "".join(
            f"""
func {name}(k *keep.Keep) bool {{
	k.{name}.Push(k.{name}.GetGlobal("{name}"))
	k.{name}.Call(0, 1)
	return k.{name}.ToBool(-1)
}}
"""
            for name in ("Far", "Got", "Cut")
        ),
    ),
    "kept/read.go": _file(
        "kept", "keep", "\nfunc Read(k *keep.Keep) bool { start(k); return top(k) }\n"
    ),
    "take/take.go": _file(
        "take",
        "lua",
        """
type Take struct{ popped, called, nested, beside *lua.LState }

func (t *Take) drop(L *lua.LState) int {
	«nothing pops for other packages any more|t.popped.Pop(1)|_ = t»
	return 0
}

func (t *Take) own(L *lua.LState) int {
	«a Pop now takes the result of its own call|_ = t|t.called.CallByParam(lua.P{NRet: 1})»
	t.called.Pop(1)
	return 0
}

func (t *Take) later(L *lua.LState) int {
	t.nested.CallByParam(lua.P{NRet: 1})
	«a Pop leaves its literal|defer func() { t.nested.Pop(1) }()|t.nested.Pop(1)»
	return 0
}

func (t *Take) after(L *lua.LState) int {
	L.Register("f", func(*lua.LState) int { t.beside.CallByParam(lua.P{}); return 0 })
	«a Pop after a callback is removed|t.beside.Pop(1)|_ = t»
	return 0
}
""",
    ),
    "take/give.go": _file(
        "take",
        "lua",
        "".join(
            f"\nfunc (t *Take) {name.title()}() {{ t.{name}.CallByParam(lua.P{{NRet: 1}}) }}\n"
            for name in ("popped", "called", "nested", "beside")
        ),
    ),
    "route/route.go": _file(
        "route",
        "lua",
        """
func onGet(L *lua.LState) int {
	add(func() bool {
		L.CallByParam(lua.P{Fn: L.GetGlobal("route"), NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}
""",
    ),
    "route/table.go": """package route

var gets []func() bool

func add(f func() bool) { «a helper starts to keep a closure|_ = f|gets = append(gets, f)» }

func Get() bool { return gets[0]() }
""",
    "main.go": _file(
        "main",
        "lua store count",
        """
func main() {
	L := lua.NewState()
	store.Open(L)
	«a function is registered for the first time|_ = count.Width(L)|L.Register("w", count.Width)»
}
""",
    ),
}

NAMES = [*(place[1] for text in _FILES.values() for place in _PLACE.finditer(text)), *DELETIONS]


def version(made):
    """The files after the edits with these names."""
    gone = {DELETIONS.get(name) for name in made}
    return {
        path: _PLACE.sub(lambda place: place[3] if place[1] in made else place[2], text)
        for path, text in _FILES.items()
        if path not in gone
    }


def start():
    return version(())
