"""Statements that push a fixed number of values, in as many ways as Go allows."""

from typing import NamedTuple

from .draft import VALUES, Draft, Line, counted, needed


class Place(NamedTuple):
    """Where a statement stands: what a `return` there would have to count."""

    depth: int  # how much more nesting is allowed
    constant: int = 0
    terms: tuple[str, ...] = ()
    may_return: bool = True
    base: str = ""  # a variable that holds the top at entry, if counts are taken from GetTop

    def after(self, count, *terms):
        return self._replace(constant=self.constant + count, terms=self.terms + terms)

    def nested(self):
        return self._replace(depth=self.depth - 1)

    def sealed(self):
        """For a helper or a closure, or where the count is not known: it can only raise."""
        return self._replace(may_return=False)

    def count(self, error=0):
        terms, constant = self.terms, self.constant + error
        if self.base:
            terms, constant = (f"L.GetTop() - {self.base}",), error
        if not terms:
            return str(constant)
        return " + ".join(terms) + (f" {'+-'[constant < 0]} {abs(constant)}" if constant else "")


class Blocks(Draft):
    """Each form takes a count and a place, and pushes that many on every path that goes on."""

    def pushes(self, count, place):
        if place.depth <= 0 or self.chance(0.15):
            return self.direct(count)
        forms = self.FORMS + (self.POSITIVE_FORMS if count else self.NEUTRAL_FORMS)
        return self.pick(*forms)(self, count, place.nested())

    def direct(self, count):
        pushes = [f"L.Push({self.pick(*VALUES)})" for _ in range(count)]
        return [Line(push, "", f"{push}\n{push}") for push in pushes]

    def returning(self, place):
        return Line(*(f"return {place.count(error)}" for error in (0, -1, 1)))

    def raising(self, place):
        statement = self.pick(
            'L.RaiseError("failed")',
            'L.ArgError(1, "unexpected")',
            'panic("unreachable")',
            'stackutil.Refuse(L, "input")',
        )
        dead = [f"return {self.pick(0, 1, 2)}"] * (place.may_return and self.chance(0.5))
        return [needed(statement), dead]

    def leaving(self, place):
        """Statements that end the callback."""
        if not place.may_return or self.chance(0.25):
            return self.raising(place)
        count = self.pick(0, 1, 2)
        if self.chance(0.1):
            return [needed("L.SetTop(0)"), self.direct(count), counted("return {}", count)]
        if place.count() == "0" and self.chance(0.3):
            call = self.pick('stackutil.Fail(L, "failed")', "L.Yield(lua.LTrue)")
            return Line(f"return {call}", f"{call}\nreturn 1")
        last = self.returning(place.after(count))
        return [self.pushes(count, place), Line(last, *last.slips, "")]

    def sequence(self, count, place):
        first = self.random.randint(0, count)
        return [self.pushes(first, place), self.pushes(count - first, place.after(first))]

    def guard(self, count, place):
        return [f"if {self.condition()} {{", self.leaving(place), "}", self.pushes(count, place)]

    def branches(self, count, place):
        then, otherwise = self.pushes(count, place), self.pushes(count, place)
        return [f"if {self.condition()} {{", then, "} else {", otherwise, "}"]

    def switch(self, count, place):
        head, *cases = self.pick(
            (f"switch {self.input('Number')} {{", "case 0:", "case 1:"),
            (f"switch {self.input('Any')}.(type) {{", "case string:", "case int:"),
            ("switch {", f"case {self.input('Flip')}:", f"case {self.input('Flip')}:"),
            ("select {", f"case <-{self.input('Ready')}:"),
        )
        last = self.leaving(place) if self.chance(0.4) else self.pushes(count, place)
        return [head, [[case, self.pushes(count, place)] for case in cases], "default:", last, "}"]

    def fallthrough(self, count, place):
        return [
            [f"switch {self.input('Number')} {{", "case 0:", self.pushes(0, place)],
            [needed("fallthrough"), "case 1:", self.pushes(count, place)],
            [Line("default:", "fallthrough\ndefault:"), self.pushes(count, place), "}"],
        ]

    def exhaustive_switch(self, count, place):
        mode = self.local("mode")
        check = Line(f"if {mode} != 0 && {mode} != 1 {{", f"if {self.input('Flip')} {{")
        return [
            [f"{mode} := {self.input('Number')}", check, self.leaving(place), "}"],
            [f"switch {mode} {{", "case 0:", self.pushes(count, place)],
            ["case 1:", self.pushes(count, place), "}"],
        ]

    def tested_twice(self, count, place):
        name = self.local("seen")
        kind, test, opposite = self.pick(
            ("Flip", name, f"!{name}"),
            ("Err", f"{name} != nil", f"{name} == nil"),
            ("Number", f"{name} > 0", f"{name} <= 0"),
            ("Words", f"len({name}) == 0", f"len({name}) > 0"),
        )
        second = f"if {opposite} {{"
        return [
            [f"{name} := {self.input(kind)}", f"if {test} {{", self.pushes(count, place), "}"],
            self.pushes(0, place.sealed()),
            Line(second, f"{name} = {self.input(kind)}\n{second}"),
            [self.pushes(count, place), "}"],
        ]

    def flag(self, count, place):
        done, label = self.local("done"), self.local("search")
        found = [f"if {self.condition()} {{", self.pushes(count, place), needed(f"{done} = true")]
        search = self.pick(
            [found, "}"],
            [self.loop(), found, needed("break"), "}", "}"],
            [
                [f"{label}:", self.loop(), self.loop(), found],
                [Line(f"break {label}", f"continue {label}"), "}", "}", "}"],
            ],
        )
        return [f"{done} := false", search, f"if !{done} {{", self.pushes(count, place), "}"]

    def goto(self, count, place):
        label = self.local("end")
        # Go lets no goto jump over a declaration, hence the inner block.
        return [
            [f"if {self.condition()} {{", self.pushes(count, place), f"goto {label}", "}"],
            ["{", self.pushes(count, place), "}", f"{label}:", "input.Use()"],
        ]

    def helper(self, count, place):
        name, body = self.declared("emit"), self.pushes(count, place.sealed())
        kind = self.declared("writer")
        head, use = self.pick(
            ([f"func {name}(L *lua.LState) {{"], f"{name}(L)"),
            ([f"func {name}[T any](_ T, L *lua.LState) {{"], f"{name}(1, L)"),
            (
                [f"type {kind} struct{{}}", f"func ({kind}) emit(L *lua.LState) {{"],
                f"({kind}{{}}).emit(L)",
            ),
            (
                [
                    f"type {kind} struct{{ vm *lua.LState }}",
                    [f"func (w *{kind}) emit() {{", "L := w.vm", "_ = L"],
                ],
                f"(&{kind}{{vm: L}}).emit()",
            ),
            (
                [
                    f"type {kind} struct{{ *lua.LState }}",
                    [f"func (w {kind}) emit() {{", "L := w.LState", "_ = L"],
                ],
                f"({kind}{{L}}).emit()",
            ),
        )
        self.helpers.append([head, body, "}"])
        return Line(use, "", f"{use}\n{use}")

    def dispatch(self, count, place):
        """A call through an interface or a method value, with both targets in sight."""
        method, target = self.declared("write"), self.local("target")
        first, second = self.declared("plain"), self.declared("fancy")
        for kind in (first, second):
            head = [f"type {kind} struct{{}}", f"func ({kind}) {method}(L *lua.LState) {{"]
            self.helpers.append([head, self.pushes(count, place.sealed()), "}"])
        if self.chance(0.5):
            interface = self.declared("writer")
            self.helpers.append(f"type {interface} interface{{ {method}(*lua.LState) }}")
            start, other = f"var {target} {interface} = {first}{{}}", f"{second}{{}}"
            use = f"{target}.{method}(L)"
        else:
            start, other = f"{target} := {first}{{}}.{method}", f"{second}{{}}.{method}"
            use = f"{target}(L)"
        return [start, f"if {self.condition()} {{", f"{target} = {other}", "}", use]

    def failing_helper(self, count, place):
        """A helper that pushes on failure, and says so in its result."""
        if not place.may_return:
            return self.helper(count, place)
        name, on_failure = self.declared("check"), self.pick(1, 2)
        result, bad, good, test = self.pick(
            ("bool", "false", "true", f"!{name}(L)"),
            ("*lua.LTable", "nil", "&lua.LTable{}", f"{name}(L) == nil"),
            ("(int, bool)", "0, false", "1, true", f"_, ok := {name}(L); !ok"),
        )
        failure = [self.pushes(on_failure, place.sealed()), Line(f"return {bad}", f"return {good}")]
        head = [f"func {name}(L *lua.LState) {result} {{", f"if {self.condition()} {{"]
        self.helpers.append([head, failure, "}", f"return {good}", "}"])
        exit_ = self.returning(place.after(on_failure))
        return [f"if {test} {{", exit_, "}", self.pushes(count, place)]

    def closure(self, count, place):
        name, body = self.local("emit"), self.pushes(count, place.sealed())
        call = Line(f"{name}()", f"{name}()\n{name}()")
        return self.pick([f"{name} := func() {{", body, "}", call], ["func() {", body, "}()"])

    def lua_call(self, count, place):
        protected = self.chance(0.5)
        pushes, call = self.call("L", count, protected)
        if not protected:
            return [pushes, counted(call, count)]
        return [pushes, counted(f"if {call} != nil {{{{", count), self.leaving(place), "}"]

    def fixed_loop(self, count, place):
        i = self.local("i")
        head = self.pick(
            counted(f"for {i} := 0; {i} < {{}}; {i}++ {{{{", count),
            counted(f"for {i} := 1; {i} <= {{}}; {i}++ {{{{", count),
            counted(f"for {i} := {{}}; {i} > 0; {i}-- {{{{", count),
            counted("for range {} {{", count),
        )
        return [head, self.pushes(1, place.sealed()), "}"]

    def variadic(self, count, _):
        calls = [f"stackutil.PushAll(L{', lua.LTrue' * n})" for n in (count, count - 1, count + 1)]
        return Line(*calls)

    def recursive(self, count, _):
        name = self.declared("repeat")
        head = [f"func {name}(L *lua.LState, n int) {{", "if n == 0 {", "return", "}"]
        self.helpers.append([head, self.direct(1), f"{name}(L, n-1)", "}"])
        return counted(f"{name}(L, {{}})", count)

    def assigned_value(self, count, place):
        value = self.local("value")
        return [
            [f"var {value} lua.LValue", f"if {self.condition()} {{", f"{value} = lua.LTrue"],
            ["} else {", needed(f"{value} = lua.LNil"), "}", f"L.Push({value})"],
            self.pushes(count - 1, place.after(1)),
        ]

    def scratch(self, _, place):
        count, mark = self.pick(1, 2), self.local("mark")
        body = self.pushes(count, place.sealed())
        return self.pick(
            [body, Line(f"L.Pop({count})", "", f"L.Pop({count - 1})", "L.Pop(-1)")],
            [f"{mark} := L.GetTop()", body, Line(f"L.SetTop({mark})", f"_ = {mark}")],
            [body, Line(f"L.SetTop({-count - 1})", f"L.SetTop({-count})")],
            [body, [needed("L.Remove(-1)")] * count],
            [body, [needed("stackutil.Take(L)")] * count],
        )

    def idle_loop(self, _, place):
        return [self.loop(), self.pushes(0, place), "}"]

    FORMS = (
        *(sequence, guard, guard, branches, switch, fallthrough, exhaustive_switch, goto),
        *(helper, dispatch, failing_helper, closure, lua_call),
    )
    POSITIVE_FORMS = (tested_twice, flag, fixed_loop, variadic, recursive, assigned_value)
    NEUTRAL_FORMS = (scratch, scratch, idle_loop)
