"""Findings made by hand, so that a report's tests do not depend on the analysis's wording."""

import os

from pushcheck.model import Callback, Caller, Edit, Finding, Identity, Remedy, Span, Step
from pushcheck.report.run import Run

ROOT = os.path.abspath("/repo")
KEYS = """\
package store

func keys(L *lua.LState) int {
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 1
	}
	return 0
}
"""
# What a terminal, the runner, Markdown, HTML and SARIF would each act on.
MARKUP = "\x1b[2J \u202e \r\n::error::a ##[error]b 100% [c](d) <i>e</i> | `f` *g* @h #1 {0}"


class File:
    def __init__(self, source=KEYS, name="store/api.go"):
        self.source = source.encode() if isinstance(source, str) else source
        self.path = os.path.join(ROOT, *name.split("/"))

    def span(self, text):
        """The last place that holds the text."""
        start = self.source.rindex(text.encode())
        return Span(self.path, start, start + len(text.encode()))

    def step(self, text, label):
        return Step(self.span(text), label)

    def finding(self, text="1", rule="return-too-low", **fields):
        identity = Identity(rule, "keys", text)
        bare = Finding(rule, self.span(text), "message", "label", (), "", "keys", "", identity)
        return bare._replace(**fields)

    def dropped_nil(self):
        return self.finding(
            message="keys pushes 2 values but returns 1",
            label="Lua gets the message first",
            steps=(
                self.step("err != nil", "on this branch"),
                self.step("L.Push(lua.LNil)", "push 1: dropped"),
                self.step("L.Push(lua.LString(err.Error()))", "push 2"),
            ),
            help="return 2",
            remedies=(Remedy("Return 2", (Edit(self.span("1"), "2"),), is_safe=True),),
        )

    def full_of_markup(self):
        steps = (self.step("err != nil", MARKUP),)
        return self.dropped_nil()._replace(message=MARKUP, label=MARKUP, help=MARKUP, steps=steps)

    def callback(self, verdict="balanced", **fields):
        return Callback(self.span("func"), "keys", None, verdict, (), None, ())._replace(**fields)

    def caller(self, verdict="balanced", **fields):
        return Caller(self.span("func"), "ask", verdict, None)._replace(**fields)


def run_of(*files, cwd=ROOT, **fields):
    sources = {file.path: file.source for file in files}
    return Run(ROOT, cwd, sources.__getitem__, **fields)
