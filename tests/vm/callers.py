"""The generator of Go code that calls Lua, and reads and pops the results."""

from .counts import Counts
from .draft import Line, counted, needed
from .machine import Program


def generate_caller(seed, number):
    return Caller("caller", seed, number).program()


class Caller(Counts):
    frames = ("", "tt")
    state = "L"
    skips_pops = False

    def program(self):
        self.name, self.engine = f"Run{self.suffix}", f"Engine{self.suffix}"
        homes = [self.field] * 4 + [self.parameter, self.variable, self.pool, self.short_lived]
        head, start = self.pick(*homes)()
        body = [self.statement(depth=2) for _ in range(self.pick(1, 1, 2))]
        entry = f"Caller: func(L *lua.LState) {{ {start} }}"
        return Program(
            self.name, self.finish([head, body, "}"]), entry, self.frames, self.constructs
        )

    # Where the state is kept. Each gives the opening of the function, and the Go that starts it.

    def field(self):
        self.state, alias = self.pick(("e.vm", []), ("e.vm", []), ("L", "L := e.vm"))
        kind = f"type {self.engine} struct{{ vm *lua.LState }}"
        head = [kind, f"func (e *{self.engine}) {self.name}() {{", alias, self.deferred_reset()]
        return head, f"(&{self.engine}{{vm: L}}).{self.name}()"

    def parameter(self):
        return [f"func {self.name}(L *lua.LState) {{", self.deferred_reset()], f"{self.name}(L)"

    def variable(self):
        shared = self.declared("Shared")
        head = [f"var {shared} *lua.LState", f"func {self.name}() {{", f"L := {shared}"]
        return [head, self.deferred_reset()], f"{shared} = L; {self.name}()"

    def pool(self):
        """It is reset on release or on acquisition, so the VM looks at what the next user gets."""
        self.frames, self.skips_pops = ("",), self.chance(0.7)
        pool, reset = self.declared("Pool"), needed("L.SetTop(0)")
        on_get, on_put = self.pick((reset, []), ([], reset))
        self.helpers += [
            f"type {pool} struct{{ idle chan *lua.LState }}",
            [f"func (p *{pool}) get() *lua.LState {{", "L := <-p.idle", on_get, "return L", "}"],
            [f"func (p *{pool}) put(L *lua.LState) {{", on_put, "p.idle <- L", "}"],
        ]
        head = [f"func {self.name}(p *{pool}) {{", "L := p.get()", "defer p.put(L)"]
        fill = f"p := &{pool}{{make(chan *lua.LState, 1)}}; p.idle <- L"
        return head, f"{fill}; {self.name}(p); if len(p.idle) > 0 {{ p.get() }}"

    def short_lived(self):
        self.frames, self.skips_pops = ("",), self.chance(0.5)
        close = self.pick("defer L.Close()", [])
        return [f"func {self.name}() {{", "L := lua.NewState()", close], f"{self.name}()"

    def deferred_reset(self):
        if self.chance(0.8):
            return []
        self.skips_pops = self.chance(0.5)
        return needed(f"defer {self.state}.SetTop({self.state}.GetTop())")

    def statement(self, depth, exits=("return",)):
        """Code that leaves the stack as it found it."""
        if depth and not self.skips_pops and self.chance(0.2):
            return [self.loop(), self.statement(depth - 1, (*exits, "break", "continue")), "}"]
        if depth and self.chance(0.15):
            then, otherwise = self.statement(depth - 1, exits), self.statement(depth - 1, exits)
            return [f"if {self.condition()} {{", then, "} else {", otherwise, "}"]
        forms = [self.popping] * 3 + [self.restoring, self.one_by_one, self.open_ended]
        forms += [self.deferring, self.through_helper, self.above_sentinel, self.ignoring]
        forms += [self.nil_or_not, self.draining, self.abandoning]
        if self.chance(0.05):
            return self.script(exits)
        if self.chance(0.15):
            return self.variable_count(exits)
        return self.pick(*forms)(self.pick(1, 1, 2, 3), exits)

    def calling(self, count, failure, callee="hook"):
        """A call, and what happens if it is protected and fails."""
        protected = self.chance(0.65)
        pushes, call = self.call(self.state, count, protected, callee)
        prepared, nret = self.nret(count, call)
        if protected:
            call = f"if err := {call}; err != nil {{{{"
        line = counted(call, count) if isinstance(nret, int) else call.format(nret)
        if "CallByParam" in call and ", NRet: {0}" in call and isinstance(nret, int):
            line = Line(line, *line.slips, call.replace(", NRet: {0}", "").format())
        if not protected:
            return [prepared, pushes, line]
        blunder = self.pick(f"input.Use({self.state}.Get(-1))", f"{self.state}.Pop(1)")
        return [prepared, pushes, line, Line("", blunder), failure, "}"]

    def nret(self, count, call):
        """NRet as a literal, a constant or a variable, and the code that defines it."""
        if isinstance(count, str) or "{0}" not in call or self.chance(0.6):
            return [], count
        if self.chance(0.5):
            name = self.declared("wanted")
            self.helpers.append(counted(f"const {name} = {{}}", count))
            return [], name
        name = self.local("wanted")
        return counted(f"{name} := {{}}", count), name

    def exit(self, exits):
        return needed(self.pick(*exits, *exits, 'panic("failed")'))

    def reads(self, count):
        read = f"{self.state}.{self.pick('Get', 'Get', 'ToString', 'ToBool')}"
        names = [self.local("value") for _ in range(count)]
        lines = [
            Line(*(f"{name} := {read}({i})" for i in (index, index - 1)))
            for index, name in enumerate(names, -count)
        ]
        return [lines, f"input.Use({', '.join(names)})"]

    def pop(self, count):
        if self.skips_pops:
            return []
        line = counted(f"{self.state}.Pop({{}})", count, lowest=1)
        return Line(line, *line.slips, "", f"{self.state}.Pop(-1)")

    def early_exit(self, clean_up, exits):
        if self.chance(0.6):
            return []
        return [f"if {self.condition()} {{", clean_up, self.pick(*exits), "}"]

    def popping(self, count, exits):
        call, reads = self.calling(count, self.exit(exits)), self.reads(count)
        return [call, reads, self.early_exit(self.pop(count), exits), self.pop(count)]

    def restoring(self, count, exits):
        mark = self.local("mark")
        restore = Line(f"{self.state}.SetTop({mark})", f"_ = {mark}")
        call = self.calling(count, self.exit(exits))
        early = self.early_exit(restore, exits)
        return [f"{mark} := {self.state}.GetTop()", call, self.reads(count), early, restore]

    def one_by_one(self, count, exits):
        take = needed(f"input.Use(stackutil.Take({self.state}))")
        pop = needed(f"{self.state}.Pop(1)")
        steps = [self.pick(take, [self.reads(1), pop]) for _ in range(count)]
        return [self.calling(count, self.exit(exits)), steps]

    def open_ended(self, _, exits):
        mark, i, state = self.local("mark"), self.local("i"), self.state
        head, index = self.pick(
            (f"if {state}.GetTop() > {mark} {{", -1),
            (f"for {i} := {mark} + 1; {i} <= {state}.GetTop(); {i}++ {{", i),
        )
        reads = [head, f"input.Use({state}.Get({index}))", "}"]
        restore = self.pick(f"{state}.SetTop({mark})", f"{state}.Pop({state}.GetTop() - {mark})")
        call = self.calling("lua.MultRet", self.pick(*exits), callee="many")
        return [f"{mark} := {state}.GetTop()", call, reads, needed(restore)]

    def deferring(self, count, _):
        pop = counted(f"defer {self.state}.Pop({{}})", count)
        body = [self.calling(count, needed("return")), pop, self.reads(count)]
        return ["func() {", body, self.early_exit([], ["return"]), "}()"]

    def through_helper(self, count, exits):
        """The call is in one function, and its caller reads and pops, or has a helper pop."""
        name, drop = self.declared("invoke"), self.declared("drop")
        state, self.state = self.state, "L"
        call = self.calling(count, Line("return false", "return true"))
        self.state = state
        self.helpers.append([f"func {name}(L *lua.LState) bool {{", call, "return true", "}"])
        pop = self.pop(count)
        if self.chance(0.5):
            self.helpers.append([f"func {drop}(L *lua.LState, n int) {{", "L.Pop(n)", "}"])
            pop = counted(f"{drop}({state}, {{}})", count)
        return [f"if !{name}({state}) {{", self.exit(exits), "}", self.reads(count), pop]

    def nil_or_not(self, _, exits):
        value, pop = self.local("value"), self.pop(1)
        return [
            [self.calling(1, self.exit(exits), "many"), f"{value} := {self.state}.Get(-1)"],
            [f"if {value} != lua.LNil {{", pop, "} else {", pop, "}"],
        ]

    def abandoning(self, count, exits):
        """A function is pushed, and then perhaps not called after all."""
        state, take_back = self.state, needed(f"{self.state}.Pop(1)")
        return [
            f'{state}.Push({state}.GetGlobal("hook"))',
            [f"if {self.condition()} {{", take_back, self.pick(*exits), "}"],
            [counted(f"{state}.Call(0, {{}})", count), self.reads(count), self.pop(count)],
        ]

    def script(self, exits):
        """Results that may not exist, and that nothing reads."""
        call = f"{self.state}.DoString({self.input('Source')})"
        return [f"if err := {call}; err != nil {{", self.pick(*exits), "}"]

    def draining(self, _, exits):
        """Results are taken until a value that was pushed ahead of the call turns up."""
        state, end, value = self.state, self.local("end"), self.local("value")
        failure = [needed(f"{state}.Pop(1)"), self.pick(*exits)]
        return [
            [f"{end} := {state}.NewUserData()", f"{state}.Push({end})"],
            self.calling("lua.MultRet", failure, callee="many"),
            ["for {", f"{value} := {state}.Get(-1)", f"{state}.Pop(1)"],
            [f"if {value} == {end} {{", "break", "}", "}"],
        ]

    def above_sentinel(self, count, exits):
        pop = counted(f"{self.state}.Pop({{}})", count + 1)
        call = self.calling(count, [needed(f"{self.state}.Pop(1)"), self.pick(*exits)])
        return [f"{self.state}.Push(lua.LTrue)", call, self.reads(count), pop]

    def ignoring(self, count, exits):
        """A call for its side effects, next to one whose results matter."""
        return [self.calling(0, "input.Use(err)"), self.popping(count, exits)]
