"""What the two generators share. A program is written correctly, then perhaps given one slip.

A slip is only an attempt at a fault: some are harmless, and the VM alone says which.
"""

import itertools
import random
import re

SLIP_CHANCE = 0.65
VALUES = ("lua.LNil", "lua.LTrue", 'lua.LString("text")', "lua.LNumber(1)", "L.NewTable()")
LITERALS = VALUES[1:4]


class Line(str):
    """A line of Go, with the mistaken forms that it may take."""

    def __new__(cls, text, *slips):
        line = super().__new__(cls, text)
        line.slips = slips
        return line


def needed(text):
    """A statement that may be forgotten."""
    return Line(text, "")


def counted(template, count, lowest=0):
    """A line with a number that may be off by one."""
    slips = [template.format(n) for n in (count - 1, count + 1) if n >= lowest]
    return Line(template.format(count), *slips)


def flatten(code):
    if isinstance(code, str):
        return [code]
    return [line for part in code for line in flatten(part)]


def indent(lines):
    depth, indented = 0, []
    for line in lines:
        depth -= line.startswith("}")
        outdent = bool(re.fullmatch(r"case .*:|\w+:", line))
        gap = "\n" if line == "}" and not depth else ""
        indented.append("\t" * (depth - outdent) + line + gap)
        depth += line.endswith("{")
    return "\n".join(indented).rstrip() + "\n"


class Draft:
    """One program under construction. Code is a line, or a nested list of lines."""

    def __init__(self, kind, seed, number):
        self.random = random.Random(f"{kind} {seed} {number}")
        self.suffix = f"{kind.title()}{number}"
        self.serials = itertools.count(1)
        self.helpers = []
        self.constructs = ()
        self.likely_slips = []

    def pick(self, *options):
        return self.random.choice(options)

    def chance(self, probability):
        return self.random.random() < probability

    def shows(self, construct):
        self.constructs = tuple(sorted({*self.constructs, construct}))
        return construct

    def favoured(self, line):
        """A slip that is the point of its form, and would be rare among all the others."""
        self.likely_slips.append(line)
        return line

    def local(self, stem):
        return f"{stem}{next(self.serials)}"

    def declared(self, stem):
        return self.local(stem) + self.suffix

    def input(self, kind):
        return f'input.{kind}("{self.local(kind.lower())}")'

    def condition(self):
        """A test that is independent of every other."""
        return self.pick(
            self.input("Flip"),
            f"!{self.input('Flip')}",
            f"{self.input('Err')} != nil",
            f"err := {self.input('Err')}; err != nil",
            f"{self.input('Flip')} {self.pick('&&', '||')} {self.input('Flip')}",
        )

    def loop(self):
        """The head of a loop that runs any number of times."""
        queue, index = self.local("queue"), self.local("i")
        return self.pick(
            f"for range {self.input('Words')} {{",
            f"for {queue} := {self.input('NewQueue')}; {queue}.Next(); {{",
            f"for {index} := len({self.input('Words')}); {index} > 0; {index}-- {{",
        )

    def call(self, state, nret, protected, callee="hook"):
        """Statements that prepare a call, and the call itself as a template for its NRet."""
        function = f'{state}.GetGlobal("{"risky" * protected}{callee}")'
        arguments = [self.pick(*LITERALS) for _ in range(self.pick(0, 0, 1, 2))]
        if self.chance(0.5):
            params = f"lua.P{{{{Fn: {function}, NRet: {{0}}{', Protect: true' * protected}}}}}"
            if nret == 0 and self.chance(0.5):
                params = params.replace(", NRet: {0}", "")
            return [], f"{state}.CallByParam({', '.join([params, *arguments])})"
        pushes = [f"{state}.Push({function})", [needed(f"{state}.Push({a})") for a in arguments]]
        form = "PCall({}, {{0}}, nil)" if protected else "Call({}, {{0}})"
        return pushes, f"{state}.{form.format(len(arguments))}"

    def finish(self, main):
        lines = flatten([main, self.helpers])
        places = [index for index, line in enumerate(lines) if getattr(line, "slips", ())]
        likely = [at for at in places if any(lines[at] is line for line in self.likely_slips)]
        if likely and self.chance(0.5):
            places = likely
        if places and self.chance(SLIP_CHANCE):
            index = self.pick(*places)
            lines[index] = self.pick(*lines[index].slips)
        return indent(line for text in lines for line in self.hoisted(text).splitlines())

    def hoisted(self, text):
        """Sometimes a lua.P is built ahead of the call that takes it."""
        params = re.search(r"lua\.P\{.*?\}", text)
        if not params or self.chance(0.75):
            return text
        name = self.local("params")
        return f"{name} := {params[0]}\n{text.replace(params[0], name)}"
