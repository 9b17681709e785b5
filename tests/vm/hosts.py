"""The generator of whole hosts: programs of several files and packages that call Lua for long.

`Ask` makes the call. Wrappers lead up from it to `visit`, which has the state from its holder.
A trigger runs `visit`.
"""

import re
from typing import NamedTuple

from .draft import flatten, indent
from .machine import Observation, go_file, line_of, run_main
from .plans import Plan, draw_plan
from .surroundings import HOLDERS, TRIGGERS

FUNCTIONS = "function answer() return work() end function risky() return try() end"
SCRIPTS = {"literal": f'"{FUNCTIONS}"', "returning": f'"{FUNCTIONS} return 1"'}
SNIPPETS = {"literal": '"count = 1"', "returning": '"return 1"'}
FILES_EACH = 3  # of a package that is split


class Host(NamedTuple):
    name: str
    plan: Plan
    files: dict[str, str]
    declarations: str  # those of all its files and of its users, as one package with a `main`

    is_callback = False
    bystanders = ("Load", "loadLua", "selfTest")  # no fault is ever theirs

    @property
    def constructs(self):
        return self.plan.holder, self.plan.trigger

    @property
    def source(self):
        files = (f"// {name}\n{text}" for name, text in self.files.items())
        return "\n".join([f"// {self.plan}", *files])

    def place(self, span):
        name = span.path.rpartition(f"/{self.name}/")[2]
        return f"{name}:{line_of(span, self.files[name])}"


def generate_host(seed, number):
    return write_host(f"host{number}", draw_plan(seed, number))


def write_host(name, plan):
    writer = Writer(plan)
    trigger = TRIGGERS[plan.trigger]
    main = ["func main() {", "h := New()", "defer h.Close()", trigger.start, "}"]
    app = [*writer.host(), *trigger.declarations, *([] if trigger.is_library else [main])]
    core = [text(code).replace("core.", "") for code in writer.core]
    app = [text(code).replace("NEW", "core.Load()") for code in app]
    together = [code.replace("core.", "") for code in app + core]
    top = "app" if trigger.is_library else "main"
    if plan.layout == "packages":
        files = spread(top, "", app) | spread("core", "internal/core/", core)
    else:
        files = spread(top, "", together, FILES_EACH if plan.layout == "files" else 1)
        files = {path: unexported(source) for path, source in files.items()}
    return Host(name, plan, files, "\n".join([*together, text(main) * trigger.is_library]))


def text(code):
    return indent(line for part in flatten(code) for line in part.splitlines())


def unexported(source):
    """What no other package needs."""
    return re.sub(r"\b(Ask|Relay\d|Load|VM)\b", lambda name: name[0].lower() + "Lua", source)


def spread(package, folder, declarations, files=FILES_EACH):
    parts = (declarations[start::files] for start in range(min(files, len(declarations))))
    return {f"{folder}{n}.go": go_file(package, "\n".join(part)) for n, part in enumerate(parts)}


class Writer:
    def __init__(self, plan):
        self.plan, self.holder = plan, HOLDERS[plan.holder]
        self.state = "L" if plan.by_parameter else self.holder.reach
        self.core = [self.loader(), *["var VM *lua.LState"] * (plan.holder == "variable")]
        self.methods = []

    def host(self):
        """The declarations of the top package. Those of the other are then in `core`."""
        plan, holder = self.plan, self.holder
        call = self.declare("Ask", self.ask())
        for number in range(plan.wrappers):
            checked = [f"if err := {call}; err != nil {{", "return err", "}", "return nil"]
            call = self.declare(f"Relay{number}", checked if number % 2 else f"return {call}")
        fill, visit = holder.fill, [holder.take] * plan.by_parameter
        body = text(self.visit(call))
        if "VISIT" in fill:
            fill = fill.replace("VISIT", "\n".join(line.strip() for line in body.splitlines()))
        else:
            visit += [line.strip() for line in body.splitlines()]
        if plan.holder != "closure":
            self.methods.append(["func (h *Host) visit() {", visit, "}"])
        if holder.get:
            on_get, on_put = (
                ["L.SetTop(0)"] * (plan.reset == at) for at in ("pool-get", "pool-put")
            )
            self.methods += [
                ["func (h *Host) get() *lua.LState {", holder.get, on_get, "return L", "}"],
                ["func (h *Host) put(L *lua.LState) {", on_put, holder.put, "}"],
            ]
        if plan.harmless_caller:
            trial = ["func selfTest() {", "L := NEW", "defer L.Close()", f"_ = {call}", "}"]
            self.methods.append(trial)
        fields, start = [holder.field], ["selfTest()"] * plan.harmless_caller
        if plan.reset == "other-state":
            fields, start = [fields, "spare *lua.LState"], [start, "h.spare = NEW"]
        return [
            ["type Host struct {", fields, "}"],
            ["func New() *Host {", "h := &Host{}", start, fill, "return h", "}"],
            ["func (h *Host) Close() {", holder.close, "}"],
            *self.methods,
        ]

    def declare(self, name, body):
        """A function on the way to the call, and how to call it."""
        if self.plan.by_parameter:
            self.core.append([f"func {name}(L *lua.LState) error {{", body, "}"])
            return f"core.{name}(L)"
        if self.plan.holder == "variable":
            self.core.append([f"func {name}() error {{", body, "}"])
            return f"core.{name}()"
        self.methods.append([f"func (h *Host) {name.lower()}() error {{", body, "}"])
        return f"h.{name.lower()}()"

    def loader(self):
        """A value that the script always returns is cleared, or the VM could not see an overpop."""
        script = SCRIPTS.get(self.plan.script, "world.Script()")
        return [
            ["func Load() *lua.LState {", "L := lua.NewState()"],
            [f"if err := L.DoString({script}); err != nil {{", "panic(err)", "}"],
            ["L.SetTop(0)"] * (self.plan.script == "returning"),
            ["return L", "}"],
        ]

    def ask(self):
        plan, state = self.plan, self.state
        if plan.call == "script":
            return f"return {state}.DoString({SNIPPETS.get(plan.script, 'world.Snippet()')})"
        nret = plan.results + {"fewer": -1, "more": 1}.get(plan.slip, 0)
        risky = f'{state}.GetGlobal("risky")'
        if plan.call == "unprotected":
            call = [f'{state}.Push({state}.GetGlobal("answer"))', f"{state}.Call(0, {nret})"]
        elif plan.call == "pcall":
            call = [f"{state}.Push({risky})", self.checked(f"{state}.PCall(0, {nret}, nil)")]
        else:
            count = f", NRet: {nret}" if nret else ""
            call = self.checked(f"{state}.CallByParam(lua.P{{Fn: {risky}{count}, Protect: true}})")
        reads = self.reads() if plan.taker in ("ask", "both", "nobody") else []
        return [call, reads, self.pops("return nil") if plan.taker == "ask" else [], "return nil"]

    def checked(self, call):
        failure = "world.Log(err)" if self.plan.slip == "ignores-error" else "return err"
        return [f"if err := {call}; err != nil {{", failure, "}"]

    def reads(self):
        return [f"world.Use({self.state}.Get({-n}))" for n in range(self.plan.results, 0, -1)]

    def pops(self, leave):
        pop = f"{self.state}.Pop({self.plan.results + (self.plan.slip == 'overpop')})"
        if self.plan.slip == "no-pop-on-exit":
            return ["if world.Busy() {", leave, "}", pop]
        return [["if world.Busy() {", pop, leave, "}"] * self.plan.early_exit, pop]

    def visit(self, call):
        plan, state = self.plan, self.state
        leave = (
            "continue" if plan.inside == "loop" else "return" + " 0" * (plan.holder == "callback")
        )
        work = [f"if err := {call}; err != nil {{", "world.Log(err)", leave, "}"]
        work += self.reads() if plan.taker == "visit" else []
        if plan.taker in ("visit", "both"):
            work += self.pops(leave)
        elif plan.early_exit:
            work += ["if world.Busy() {", leave, "}"]
        if plan.inside == "loop":
            work = ['for range world.Turns("visit") {', work, "}"]
        elif plan.inside == "goroutine":
            work = [
                "done := make(chan bool)",
                "go func() {",
                "defer close(done)",
                work,
                "}()",
                "<-done",
            ]
        return {
            "before": [f"{state}.SetTop(0)", work],
            "after": [work, f"{state}.SetTop(0)"],
            "deferred": [f"defer {state}.SetTop({state}.GetTop())", work],
            "other-state": ["defer h.spare.SetTop(0)", work],
        }.get(plan.reset, work)


def observe_hosts(hosts):
    """They are compiled as one package, which is many times quicker than hundreds of them."""
    mains = "".join(f"main_{host.name},\n" for host in hosts)
    code = f"func main() {{ world.Main([]func(){{\n{mains}}}) }}\n" + "".join(map(_apart, hosts))
    code = re.sub(r"go func\(\) \{\n.*defer .*", r"\g<0>; defer world.Catch()", code)
    code = code.replace("lua.NewState()", "world.NewState()")
    return [Observation(**seen) for seen in run_main(code, {})]


def _apart(host):
    """Its declarations, with names that no other host has."""
    names = "|".join(re.findall(r"(?m)^(?:func|type|var) (\w+)", host.declarations))
    code = re.sub(rf'(?<![."\w])({names})\b', rf"\1_{host.name}", host.declarations)
    return f"//line {host.name}.go:1\n{code}\n"


def shrink_hosts(trials, try_hosts):
    """Simplify one part of each plan at a time, for as long as its trial stays of the same kind."""
    smallest, active = list(trials), range(len(trials))
    while active:
        origins = [(at, plan) for at in active for plan in smallest[at].program.plan.simpler()]
        hosts = [write_host(f"host{number}", plan) for number, (_, plan) in enumerate(origins)]
        simpler = {
            at: trial.program.plan
            for (at, _), trial in zip(origins, try_hosts(hosts), strict=True)
            if trial.kind == smallest[at].kind
        }
        for at, plan in simpler.items():
            smallest[at] = smallest[at]._replace(program=write_host(trials[at].program.name, plan))
        active = list(simpler)
    return try_hosts([trial.program for trial in smallest])
