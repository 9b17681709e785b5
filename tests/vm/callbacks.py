"""The generator of callbacks: how they begin, how their counts vary, and how they end."""

from .blocks import Place
from .draft import Line, counted, needed
from .machine import Program
from .meaning import Meaning

TRICKY_SHARE = 0.3


def generate_callback(seed, number):
    return Callback("callback", seed, number).program()


class Callback(Meaning):
    frames = ("", "tt")

    def program(self):
        name = f"lua{self.suffix}"
        if self.chance(0.05):
            return self.literal(name)
        if self.chance(0.02):
            return self.method(name)
        self.tricky = self.chance(TRICKY_SHARE)
        forms = [self.plain] * 24 + [self.named_result, self.recovering] * 3 + [self.whole_frame]
        result, body = self.pick(*forms)()
        declarations = self.finish([f"func {name}(L *lua.LState) {result} {{", body, "}"])
        return Program.callback(name, declarations, frames=self.frames, constructs=self.constructs)

    def literal(self, name):
        """A callback that may slip into using the state of the function around it."""
        head = Line(*(f"return func({state} *lua.LState) int {{" for state in ("L", "_", "co")))
        count = self.pick(1, 2)
        body = ["L.Push(lua.LTrue)", self.direct(count - 1), counted("return {}", count)]
        main = [f"func {name}(L *lua.LState) lua.LGFunction {{", head, body, "}", "}"]
        return Program(name, self.finish(main), f"Callback: {name}")

    def method(self, name):
        """A callback whose helper may slip into pushing on the state that its receiver keeps."""
        kind, maker, count = self.declared("api"), self.declared("bind"), self.pick(1, 2)
        refuse = Line(*(f"a.refuse({state})" for state in ("L", "a.vm")))
        own = Line("", "L = a.vm")
        main = [
            [f"func (a *{kind}) {name}(L *lua.LState) int {{", f"if {self.condition()} {{"],
            [
                self.favoured(refuse),
                counted("return {}", count),
                "}",
                self.direct(1),
                "return 1",
                "}",
            ],
            f"type {kind} struct{{ vm *lua.LState }}",
            [
                f"func (a *{kind}) refuse(L *lua.LState) {{",
                self.favoured(own),
                self.direct(count),
                "}",
            ],
            [
                f"func {maker}(L *lua.LState) lua.LGFunction {{",
                f"return (&{kind}{{L}}).{name}",
                "}",
            ],
        ]
        return Program(
            name, self.finish(main), f"Callback: {maker}", constructs=("receiver-state",)
        )

    def whole_frame(self):
        """`return L.GetTop()`, which counts the arguments too unless they are cleared away."""
        self.shows("whole-frame")
        self.frames = ("t", "tt")
        clear = self.favoured(needed(self.pick("L.SetTop(0)", "L.Pop(L.GetTop())")))
        body = self.pick(self.direct(self.pick(1, 2)), [self.loop(), self.direct(1), "}"])
        return "int", ["input.Use(L.CheckAny(1))", clear, body, "return L.GetTop()"]

    def plain(self):
        body, place = self.body()
        if not place.base and self.chance(0.15):
            return "int", [body, self.delegating(place)]
        return "int", [body, self.returning(place)]

    def delegating(self, place):
        name, count = self.declared("finish"), self.pick(0, 1, 2)
        inner = Place(place.depth - 1)
        body = [self.pushes(count, inner.sealed()), self.returning(inner.after(count))]
        self.helpers.append([f"func {name}(L *lua.LState, _ string) int {{", body, "}"])
        ending = "return " + place.after(0, f'{name}(L, "text")').count()
        return Line(ending, f"L.Push(lua.LNil)\n{ending}")

    def named_result(self):
        """A deferred function adds a value to whatever is returned."""
        deferred = ["defer func() {", self.direct(1), needed("count++"), "}()"]
        count, place = self.pick(0, 1, 2), Place(2).sealed()
        ending = self.pick([counted("count = {}", count), "return"], counted("return {}", count))
        return "(count int)", [deferred, self.pushes(count, place), ending]

    def recovering(self):
        resets, count = self.chance(0.6), self.pick(1, 2)
        handler = [["L.SetTop(0)"] * resets, self.direct(2), counted("count = {}", 2)]
        return "(count int)", [
            ["defer func() {", "if recover() != nil {", handler, "}", "}()"],
            [f"if {self.condition()} {{", 'panic("failed")', "}"],
            self.pushes(count, Place(2 if resets else 0).sealed()),
            counted("return {}", count),
        ]

    def body(self):
        place = Place(depth=self.pick(1, 2, 2, 3))
        code = [self.prologue(place)]
        if self.chance(0.15):
            place = place._replace(base="base")
            code.append("base := L.GetTop()")
        for _ in range(self.pick(1, 1, 2, 3)):
            if self.tricky and not place.base and self.chance(0.25):
                part, place = self.varying(place)
            elif self.chance(0.3):
                forms = (self.counter, self.length, self.for_each, self.counting_helper)
                part, place = (self.open_call if place.base else self.pick(*forms))(place)
            else:
                count = self.pick(0, 1, 1, 2)
                part, place = self.pushes(count, place), place.after(count)
            code.append(part)
        return code, place

    def prologue(self, place):
        """What a callback does with its arguments, and scratch values that it leaves behind."""
        if self.chance(0.5):
            return []
        self.frames = ("", "t", "f", "tt")
        pushes, call = self.call("L", 1, protected=False)
        leaving = self.leaving(place._replace(depth=0))
        return self.pick(
            "L.CheckAny(1)",
            ["L.CheckAny(1)", "L.Pop(1)"],
            ["if L.ToBool(1) {", leaving, "}"],
            ["if L.GetTop() == 0 {", leaving, "}"],
            [f"if {self.condition()} {{", "L.CheckAny(1)", needed("L.SetTop(1)"), "return 1", "}"],
            [f"if {self.condition()} {{", "L.CheckAny(1)", "return L.GetTop()", "}"],
            [pushes, counted(call, 1), "input.Use(L.Get(-1))"],
            [pushes, call.format(self.pick(1, 2))],
        )

    def counting(self, counter, place):
        """A branch or a loop that pushes, and keeps count in `counter`."""
        count, label = self.pick(1, 1, 2), self.local("again")
        step = needed(f"{counter} += 2" if count == 2 else f"{counter}++")
        work = [self.pushes(count, place.nested()), step]
        jump = [f"if {self.condition()} {{", self.pick("continue", "break"), "}"]
        queue = self.local("queue")
        return self.pick(
            [f"if {self.condition()} {{", work, "}"],
            [self.loop(), work, "}"],
            [self.loop(), jump, work, "}"],
            [self.loop(), work, jump, "}"],
            [
                [f"{label}:", self.loop(), self.loop(), f"if {self.condition()} {{"],
                [f"continue {label}", "}", work, "}", "}"],
            ],
            [
                [f"{queue} := {self.input('NewQueue')}", f"{label}:", f"if {queue}.Next() {{"],
                [work, f"goto {label}", "}"],
            ],
        )

    def counter(self, place):
        counter = self.local("n")
        place = place.after(0, counter)
        return [counted(f"{counter} := {{}}", 0), self.counting(counter, place)], place

    def length(self, place):
        words, i, each = self.local("words"), self.local("i"), self.pick(1, 1, 2)
        head = self.pick(
            f"for range {words} {{",
            counted(f"for {i} := {{}}; {i} < len({words}); {i}++ {{{{", 0),
            counted(f"for {i} := len({words}) - {{}}; {i} >= 0; {i}-- {{{{", 1),
        )
        skip = f"if {self.condition()} {{\n{self.pick('continue', 'break')}\n}}"
        body = [Line("", skip), self.pushes(each, place.nested().sealed())]
        term = f"{'2*' * (each == 2)}len({words})"
        return [f"{words} := {self.input('Words')}", head, body, "}"], place.after(0, term)

    def for_each(self, place):
        counter, table = self.local("n"), self.local("table")
        visit = self.pick(f"{table}.ForEach(", f"L.ForEach({table}, ")
        return [
            [f"{counter} := 0", f"var {table} *lua.LTable = {self.input('Table')}"],
            [f"{visit}func(_, _ lua.LValue) {{", self.pushes(1, place.nested().sealed())],
            [needed(f"{counter}++"), "})"],
        ], place.after(0, counter)

    def counting_helper(self, place):
        name, counter = self.declared("spread"), self.local("n")
        inner = Place(place.depth, terms=("n",)).sealed()
        recursion = ["if len(words) == 0 {", "return 0", "}", self.direct(1)]
        known = len(self.helpers)
        counting = ["n := 0", self.counting("n", inner), self.returning(inner)]
        body = self.pick(
            counting,
            ["for range words {", self.direct(1), "}", "return len(words)"],
            [recursion, counted(f"return {name}(L, words[1:]) + {{}}", 1)],
        )
        if body is not counting:  # the VM would never run a slip in its helpers
            del self.helpers[known:]
        self.helpers.append([f"func {name}(L *lua.LState, words []string) int {{", body, "}"])
        return f"{counter} := {name}(L, {self.input('Words')})", place.after(0, counter)

    def open_call(self, place):
        pushes, call = self.call("L", "lua.MultRet", protected=False, callee="many")
        return [pushes, call.format("lua.MultRet")], place
