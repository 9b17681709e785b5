"""Go that is easily taken for something like it, and counts that take a second look."""

from .blocks import Blocks
from .draft import Line, counted, needed

# For each construct: statements, a condition that is true after them, and its false look-alike.
# V and W stand for new variables.
FACTS = {
    "escapes": (
        ("", r'"\x41" == "A"', r'`\x41` == "A"'),
        (r'V := "\t\101\\"', "len(V) == 3", "len(V) == 8"),
        (r"V := '\n'", "V == 10", "V == 'n'"),
    ),
    "runes": (
        (r'V := "\u00e9"', "len([]rune(V)) == 1", "len(V) == 1"),
        (r"V := string(rune(0x4e2d))", "len(V) == 3", "len([]rune(V)) == 3"),
    ),
    "empty-or-nil": (
        ("V := []string{}", "V != nil", "V == nil"),
        ("V := make(map[string]int)", "V != nil && len(V) == 0", "V == nil"),
        ("var V []int\nV = append(V, []int{}...)", "V == nil", "V != nil"),
        ("V := []int{1}[:0]", "V != nil", "len(V) != 0"),
    ),
    "typed-nil": (
        ("var W *int\nvar V any = W", "V != nil", "V == nil"),
        ("var W *lua.ApiError\nV := error(W)", "V != nil", "V == nil"),
        ("V := func() any { var W []int; return W }()", "V != nil", "V == nil"),
    ),
    "aliases": (
        ("V := map[int]bool{}\nW := V\nW[1] = true", "len(V) == 1", "len(V) == 0"),
        ("V := []int{0}\nW := V\nW[0] = 1", "V[0] == 1", "V[0] == 0"),
        ("V := [1]int{0}\nW := V\nW[0] = 1", "V[0] == 0", "V[0] == 1"),
        ("V := 0\nW := &V\n*W = 1", "V == 1", "V == 0"),
    ),
    "wrap-around": (
        ("var V uint8 = 255\nV++", "V == 0", "V > 0"),
        ("V := int8(127)\nV += 1", "V < 0", "V > 0"),
        ("V := 257", "uint8(V) == 1", "int16(V) == 1"),
        ("V := uint(0)\nV--", "V > 0", "V < 1"),
    ),
    "shadowing": (
        ("V := false\n{\ntrue := V\nV = true\n}", "!V", "V"),
        ("V := false\n{\nconst false = 0 == 0\nV = false\n}", "V", "!V"),
        ('V := 0\n{\nlen := func(string) int { return 7 }\nV = len("")\n}', "V == 7", "V == 0"),
    ),
    "numerals": (
        ("V := 0_755", "V == 493", "V == 755"),
        ("V := 0b1_0 + 0o10 + 0X_10", "V == 26", "V == 30"),
        ("V := -7", "V/2 == -3", "V%2 == 1"),
    ),
}


class Meaning(Blocks):
    """Each form notes the construct that it shows, so that a campaign can count by it."""

    tricky = False

    def pushes(self, count, place):
        if not self.tricky or (self.constructs and self.chance(0.7)):
            return super().pushes(count, place)
        forms = [self.fact] * 8 + [self.turns] * 5 + [self.iterator, self.several_results]
        forms += [self.embedded, self.select_operand, self.forwarded, self.mutually_recursive]
        self.tricky = False  # a construct holds plain code
        code = self.pick(*forms)(count, place.nested())
        self.tricky = True
        return code

    def fact(self, count, place):
        construct = self.shows(self.pick(*FACTS))
        v, w = self.local("known"), self.local("other")
        setup, true, false = (
            text.replace("V", v).replace("W", w) for text in self.pick(*FACTS[construct])
        )
        if count and self.chance(0.7):
            return [setup, Line(f"if {true} {{", f"if {false} {{"), self.pushes(count, place), "}"]
        never = [Line(f"if {false} {{", f"if {true} {{"), self.direct(1), "}"]
        return [setup, never, self.pushes(count, place)]

    def turns(self, count, place):
        """A loop that runs `count` times, if Go is read closely."""
        i, same = self.local("i"), self.local("same")

        def head(construct, n):
            escapes, accents = r"\t\x41\101\\"[: (0, 2, 6, 10, 12)[n]], r"\u00e9" * n
            adds = "".join(f"{same}[{key}] = true\n" for key in range(n))
            return {
                "escapes": f'for range []byte("{escapes}") {{',
                "runes": f'for range "{accents}" {{',
                "numerals": f"for range 0_1{n} - 8 {{",
                "wrap-around": f"for {i} := uint8({(256 - n) % 256}); {i} != 0; {i}++ {{",
                "aliases": f"{i} := map[int]bool{{}}\n{same} := {i}\n{adds}"
                f"delete({same}, 9)\nfor range {i} {{",
            }[construct]

        construct = self.shows(self.pick("escapes", "runes", "numerals", "wrap-around", "aliases"))
        heads = (head(construct, n) for n in (count, count + 1, count - 1) if n >= 0)
        return [Line(*heads), self.pushes(1, place.sealed()), "}"]

    def iterator(self, count, place):
        name = self.declared("each")
        self.shows("range-over-func")
        yields = [Line(step, "") for step in ["if !yield(0) {\nreturn\n}"] * count]
        extra = Line("", "yield(1)")
        self.helpers.append([f"func {name}(yield func(int) bool) {{", yields, extra, "}"])
        return [f"for range {name} {{", self.pushes(1, place.sealed()), "}"]

    def several_results(self, count, place):
        """`f(g())`, where one expression is two arguments."""
        if count != 2:
            return self.forwarded(count, place)
        self.shows("several-results")
        kind, pair = self.declared("reply"), self.declared("pair")
        self.helpers += [
            f"type {kind} struct{{ vm *lua.LState }}",
            [f"func (r {kind}) with(values ...lua.LValue) {{", "for _, value := range values {"],
            ["r.vm.Push(value)", "}", "}"],
            [f"func {pair}() (lua.LValue, lua.LValue) {{", "return lua.LNil, lua.LTrue", "}"],
        ]
        return Line(f"({kind}{{L}}).with({pair}())", f"({kind}{{L}}).with(lua.LNil)")

    def embedded(self, count, place):
        """Of two promoted methods the shallower is called, whichever is named first."""
        self.shows("embedding")
        outer, middle, deep, near = map(self.declared, ("outer", "middle", "deep", "near"))
        fields = self.random.sample([middle, near], 2)
        self.helpers += [
            [f"type {outer} struct {{", [Line(f, "") if f == near else f for f in fields], "}"],
            [f"type {middle} struct{{ {deep} }}", f"type {deep} struct{{}}"],
            [f"type {near} struct{{}}", f"func ({deep}) emit(L *lua.LState) {{"],
            [self.direct(count + 1), "}"],
        ]
        body = self.pushes(count, place.sealed())
        self.helpers.append([f"func ({near}) emit(L *lua.LState) {{", body, "}"])
        return f"({outer}{{}}).emit(L)"

    def select_operand(self, count, place):
        """The operands of every case are evaluated, whichever case runs."""
        self.shows("select-operands")
        name, body = self.declared("channel"), self.pushes(count, place.sealed())
        result = f"return {self.input('Ready')}"
        self.helpers.append([f"func {name}(L *lua.LState) <-chan bool {{", body, result, "}"])
        may_be_full = f"make(chan any, len({self.input('Words')}))"
        case = self.pick(f"case <-{name}(L):", f"case {may_be_full} <- {name}(L):")
        return ["select {", case, "default:", Line("", f"{name}(L)"), "}"]

    def forwarded(self, count, place):
        self.shows("forwarding")
        body = self.pushes(count, place.sealed())
        for _ in range(self.pick(2, 5, 9, 12)):
            name = self.declared("forward")
            self.helpers.append([f"func {name}(L *lua.LState) {{", body, "}"])
            body = f"{name}(L)"
        return needed(body)

    def mutually_recursive(self, count, _):
        self.shows("mutual-recursion")
        names = [self.declared("turn") for _ in range(self.pick(2, 3))]
        for name, following in zip(names, names[1:] + names, strict=False):
            head = [f"func {name}(L *lua.LState, n int) {{", "if n == 0 {", "return", "}"]
            self.helpers.append([head, self.direct(1), f"{following}(L, n-1)", "}"])
        return counted(f"{names[0]}(L, {{}})", count)

    # Each of the rest pushes a number that depends on the input, and adds a term to the place.

    def varying(self, place):
        forms = (self.drained, self.drained, self.characters, self.same_way, self.recursive_walk)
        size = self.local("size")
        return self.pick(*forms)(size), place.after(0, size)

    def drained(self, size):
        """A length is worth nothing once what it measured is used up."""
        self.shows("drained")
        items, kind = self.local("items"), self.declared("queue")
        match self.pick("map", "channel", "queue"):
            case "map":
                start, length = self.input("Set"), f"len({items})"
                loop = [
                    f"for key := range {items} {{",
                    self.direct(1),
                    f"delete({items}, key)",
                    "}",
                ]
            case "channel":
                start, length = self.input("Backlog"), f"len({items})"
                loop = [f"for range {size} {{", f"<-{items}", self.direct(1), "}"]
            case "queue":
                start, length = f"&{kind}{{{self.input('Words')}}}", f"{items}.Len()"
                loop = [f"for range {length} {{", self.direct(1), "}", f"{items}.words = nil"]
                self.helpers += [
                    f"type {kind} struct{{ words []string }}",
                    [f"func (q *{kind}) Len() int {{", "return len(q.words)", "}"],
                ]
        late = Line("", *[f"{size} = {length}"] * 2)
        return [f"{items} := {start}", f"{size} := {length}", loop, self.favoured(late)]

    def characters(self, size):
        self.shows("runes")
        text = self.local("text")
        lengths = [f"len([]rune({text}))", f"len({text})"]
        ranged, is_bytes = self.pick((text, 0), (f"[]rune({text})", 0), (f"[]byte({text})", 1))
        count = Line(f"{size} := {lengths[is_bytes]}", f"{size} := {lengths[1 - is_bytes]}")
        loop = [f"for range {ranged} {{", self.direct(1), "}"]
        return [f"{text} := {self.input('Text')}", loop, self.favoured(count)]

    def same_way(self, size):
        """The loops do not change the condition, so every turn of both goes the same way."""
        self.shows("loop-invariant")
        rows, wide, each = self.local("rows"), self.local("wide"), self.pick(1, 2)
        head = [f"for range {rows} {{", f"if {wide} {{"]
        step = counted(f"{size} += {{}}", each)
        return [
            f"{rows}, {wide}, {size} := {self.input('Words')}, {self.input('Flip')}, 0",
            [head, self.direct(each), "}", Line("", f"{wide} = !{wide}"), "}"],
            [head, self.favoured(step), "}", "}"],
        ]

    def recursive_walk(self, size):
        self.shows("mutual-recursion")
        names = [self.declared("walk") for _ in range(self.pick(2, 3))]
        for name, following in zip(names, names[1:] + names, strict=False):
            each = self.pick(0, 1, 2)
            self.helpers += [
                [f"func {name}(L *lua.LState, words []string) int {{", "if len(words) == 0 {"],
                ["return 0", "}", self.direct(each)],
                [counted(f"return {following}(L, words[1:]) + {{}}", each), "}"],
            ]
        return f"{size} := {names[0]}(L, {self.input('Words')})"
