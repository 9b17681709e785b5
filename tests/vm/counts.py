"""Calls whose number of results is not a literal, for the generator of callers."""

from .draft import Draft, Line, counted, needed


class Counts(Draft):
    """Each form leaves the stack as it found it. `calling` comes from the generator."""

    def variable_count(self, exits):
        form = self.pick(self.popping_loop, self.popping_loop, self.indexed_loop, self.one_result)
        size = self.local("size")
        if form == self.one_result:
            return form(exits)
        if self.chance(0.7):
            return [f"{size} := len({self.input('Words')})", form(size, self.pick(*exits))]
        name, state, self.state = self.declared("gather"), self.state, "L"
        self.helpers.append(
            [f"func {name}(L *lua.LState, {size} int) {{", form(size, "return"), "}"]
        )
        self.state = state
        return f"{name}({state}, len({self.input('Words')}))"

    def popping_loop(self, size, failure):
        state, at, got = self.state, self.local("at"), self.local("got")
        construct, head, left = self.pick(
            ("pop-loop", f"for {at} := range {size} {{", f"{size} - {at} - 1"),
            ("pop-loop", f"for {at} := range {got} {{", f"{size} - {at} - 1"),
            ("pop-loop", counted(f"for {at} := {size} - {{}}; {at} >= 0; {at}-- {{{{", 1, 1), at),
            ("backward", f"for {at} := range slices.Backward({got}) {{", at),
        )
        self.shows(construct)
        early = []
        if self.chance(0.5):
            self.shows("early-exit")
            rest = self.favoured(needed(f"{state}.Pop({left})"))
            early = [f"if {self.condition()} {{", rest, self.pick("return", "break"), "}"]
        return [
            [self.calling(size, needed(failure)), f"{got} := make([]lua.LValue, {size})", head],
            [f"{got}[{at}] = {state}.Get(-1)", needed(f"{state}.Pop(1)"), early, "}"],
        ]

    def indexed_loop(self, size, failure):
        self.shows("indexed-results")
        state, at = self.state, self.local("at")
        index = self.pick(f"{at} - {size}", f"-{at} - 1")
        read = Line(*(f"input.Use({at}, {state}.Get({i}))" for i in (index, -1, f"{index} - 1")))
        pop = Line(*(f"{state}.Pop({n})" for n in (size, 1, f"{size} + 1")), "")
        loop = [f"for {at} := range {size} {{", self.favoured(read), "}"]
        return [self.calling(size, needed(failure)), loop, pop]

    def one_result(self, exits):
        """The slip takes the number of arguments for that of the results."""
        self.shows("nret-from-arguments")
        state, args = self.state, self.local("args")
        params = f'lua.P{{Fn: {state}.GetGlobal("riskyhook"), NRet: %s, Protect: true}}'
        call = f"if {state}.CallByParam({params}, {args}...) != nil {{"
        return [
            f"{args} := make([]lua.LValue, len({self.input('Words')}))",
            [self.favoured(Line(call % 1, call % f"len({args})")), self.pick(*exits), "}"],
            [f"input.Use({state}.Get(-1))", needed(f"{state}.Pop(1)")],
        ]
