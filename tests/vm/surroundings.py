"""The ways in which a host keeps its state, and comes to use it again. NEW makes a state."""

from typing import NamedTuple


class Holder(NamedTuple):
    field: str = ""  # of Host
    fill: str = ""  # in its constructor
    take: str = ""  # in `visit`, where it declares L
    reach: str = ""  # the state, as any method can name it
    get: str = ""  # the bodies of a pool's methods
    put: str = ""
    close: str = ""


BORROW = "L := h.get()\ndefer h.put(L)"
FIELD = Holder("vm *lua.LState", "h.vm = NEW", "L := h.vm", "h.vm", close="h.vm.Close()")
HOLDERS = {
    "field": FIELD,
    "variable": Holder("", "core.VM = NEW", "L := core.VM", "core.VM", close="core.VM.Close()"),
    "slice": Holder(
        "vms []*lua.LState",
        "for range 2 {\nh.vms = append(h.vms, NEW)\n}",
        "L := h.vms[world.Pick(len(h.vms))]",
        "h.vms[0]",
        close="for _, L := range h.vms {\nL.Close()\n}",
    ),
    "map": Holder(
        "vms map[string]*lua.LState",
        'h.vms = map[string]*lua.LState{"a": NEW}\nh.vms["b"] = NEW',
        "L := h.vms[world.Tenant()]",
        'h.vms["a"]',
    ),
    "sync-pool": Holder(
        "pool sync.Pool",
        "h.pool.New = func() any { return NEW }",
        BORROW,
        get="L := h.pool.Get().(*lua.LState)",
        put="h.pool.Put(L)",
    ),
    "free-list": Holder(
        "idle []*lua.LState",
        take=BORROW,
        get="if len(h.idle) == 0 {\nreturn NEW\n}\n"
        "L := h.idle[len(h.idle)-1]\nh.idle = h.idle[:len(h.idle)-1]",
        put="h.idle = append(h.idle, L)",
    ),
    "channel": Holder(
        "idle chan *lua.LState",
        "h.idle = make(chan *lua.LState, 2)\nfor range 2 {\nh.idle <- NEW\n}",
        BORROW,
        get="L := <-h.idle",
        put="h.idle <- L",
    ),
    "getter": Holder(
        "state func() *lua.LState",
        "L := NEW\nh.state = func() *lua.LState { return L }",
        "L := h.state()",
    ),
    # In these two the body of `visit` is a literal in the constructor, at VISIT.
    "closure": Holder("visit func()", "L := NEW\nh.visit = func() {\nVISIT\n}"),
    "callback": FIELD._replace(
        fill='h.vm = NEW\nh.vm.Register("visit", func(L *lua.LState) int {\nVISIT\nreturn 0\n})',
        take='h.vm.CallByParam(lua.P{Fn: h.vm.GetGlobal("visit")})',
    ),
    "closed": Holder(take="L := NEW\ndefer L.Close()"),
    "dropped": Holder(take="L := NEW"),
}


class Trigger(NamedTuple):
    start: str  # what runs once the host `h` is made
    declarations: tuple[str, ...] = ()
    is_library: bool = False  # so `start` is the work of its users, and out of sight


TURNS = 'for range world.Turns("main") {'
HTTP = "(w http.ResponseWriter, r *http.Request)"
TRIGGERS = {
    "exported": Trigger(
        f"{TURNS}\nh.Handle()\n}}", ("func (h *Host) Handle() {\nh.visit()\n}",), is_library=True
    ),
    "middleware": Trigger(
        "world.Serve(h.Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})))",
        (
            "func (h *Host) Wrap(next http.Handler) http.Handler {\n"
            f"return http.HandlerFunc(func{HTTP} {{\nh.visit()\nnext.ServeHTTP(w, r)\n}})\n}}",
        ),
        is_library=True,
    ),
    "once": Trigger("h.visit()"),
    "loop": Trigger(f"{TURNS}\nh.visit()\n}}"),
    "ticker": Trigger(
        "ticker := time.NewTicker(time.Nanosecond)\ndefer ticker.Stop()\n"
        "for range ticker.C {\nh.visit()\nif world.Stop() {\nbreak\n}\n}"
    ),
    "worker": Trigger(
        "done := make(chan bool)\ngo func() {\ndefer close(done)\n"
        "for range world.Events() {\nh.visit()\n}\n}()\n<-done"
    ),
    "goroutines": Trigger(
        f"{TURNS}\nvar group sync.WaitGroup\ngroup.Add(1)\n"
        "go func() {\ndefer group.Done()\nh.visit()\n}()\ngroup.Wait()\n}"
    ),
    "handler": Trigger(
        f'mux := http.NewServeMux()\nmux.HandleFunc("/", func{HTTP} {{\nh.visit()\n}})\n'
        "world.Serve(mux)"
    ),
    "handler-type": Trigger(
        "world.Serve(h)", (f"func (h *Host) ServeHTTP{HTTP} {{\nh.visit()\n}}",)
    ),
    "job": Trigger("world.Schedule(h)", ("func (h *Host) Run() {\nh.visit()\n}",)),
    "interface": Trigger(
        "dispatch([]listener{h})",
        (
            "type listener interface{ notify() }",
            "func (h *Host) notify() {\nh.visit()\n}",
            f"func dispatch(all []listener) {{\n{TURNS}\n"
            "for _, one := range all {\none.notify()\n}\n}\n}",
        ),
    ),
    "stored-closure": Trigger(
        f'hooks = map[string]func(){{"tick": func() {{ h.visit() }}}}\n{TURNS}\nfire("tick")\n}}',
        ("var hooks map[string]func()", "func fire(event string) {\nhooks[event]()\n}"),
    ),
}
