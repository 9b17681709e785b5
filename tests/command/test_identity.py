"""A finding is known by its cause: renames leave it old, and a second cause is new."""

import json
import re

import pytest

from tests.command import test_only_new
from tests.command.samples import callback, go, right, too_low

accept = test_only_new.accept

NIL, MESSAGE, TRUE = "L.Push(lua.LNil)", 'L.Push(lua.LString("no"))', "L.Push(lua.LTrue)"


def checked(*steps):
    """Each step is a function that may fail, and whether its branch has its return."""
    lines = []
    for name, returns in steps:
        lines += [f"if err := {name}(); err != nil {{", NIL, MESSAGE, *["return 2"] * returns, "}"]
    return go(callback("get", *lines, TRUE, "return 1"))


def cases(**bodies):
    lines = (line for name, body in bodies.items() for line in (f'case "{name}":', body))
    return go(
        callback("get", "switch L.CheckString(1) {", *lines, "default:", TRUE, "}", "return 1")
    )


def opener(name, module="api", **callbacks):
    lines = (
        f'\tL.SetField({module}, "{key}", L.NewFunction({f}))\n' for key, f in callbacks.items()
    )
    table = f"\t{module} := L.NewTable()\n"
    return f"func {name}(L *lua.LState) {{\n{table}{''.join(lines)}}}\n"


LOW, RIGHT = too_low("").rstrip(), right("").rstrip()


@pytest.mark.parametrize("old", ["load", "save"])
def test_a_second_forgotten_return_is_new(project, accept, old):
    source = checked(("load", old != "load"), ("save", old != "save"))
    flag = accept({"a.go": source})
    project.write({"a.go": checked(("load", False), ("save", False))})
    assert len(project.findings()) == 2
    (new,) = project.findings(flag)
    dropped = [step["line"] for step in new["steps"] if step["label"].endswith("dropped")]
    assert dropped == ([11, 12] if old == "load" else [7, 8])


@pytest.mark.parametrize(("old", "new"), ["ab", "ba"])
def test_a_second_case_that_forgets_its_push_is_new(project, accept, old, new):
    flag = accept({"a.go": cases(**{"a": TRUE, "b": TRUE, old: "log()"})})
    (found,) = project.write({"a.go": cases(a="log()", b="log()")}).findings(flag)
    assert found["message"].endswith(f"returns 1 after the case on line {7 if new == 'a' else 9}")


def test_a_case_that_breaks_as_another_is_mended_is_new(project, accept):
    flag = accept({"a.go": cases(a="log()", b=TRUE)})
    assert len(project.write({"a.go": cases(a=TRUE, b="log()")}).found(flag)) == 1


def test_a_second_case_in_a_helper_is_new(project, accept):
    def source(second):
        arms = f'case "a":\ncase "b":\n{second}\ndefault:\n{TRUE}'
        helper = f"func push(L *lua.LState, kind string) {{\nswitch kind {{\n{arms}\n}}\n}}\n"
        return go(helper, callback("get", "push(L, L.CheckString(1))", "return 1"))

    flag = accept({"a.go": source(TRUE)})
    assert len(project.write({"a.go": source("")}).found(flag)) == 1


def test_mending_one_path_of_a_return_leaves_the_others_old(project, accept):
    flag = accept({"a.go": cases(a="log()", b="log()").replace(TRUE, "log()")})
    project.write({"a.go": cases(a="log()", b="log()")})
    assert (len(project.found()), project.found(flag)) == (2, [])


def test_branches_that_move_no_value_are_no_cause(project):
    tests = ("if on {", "log()", "}", "if other() {", "log()", "}", "if on {", TRUE, "}")
    project.write({"a.go": go(callback("get", "on := ready()", *tests, "return 1"))})
    assert len(project.found()) == 1


MODULES = {
    "packages": lambda json, yaml: {
        f"{name}/a.go": go(body.replace("func (", "func decode("), package=name)
        for name, body in (("json", json), ("yaml", yaml))
    },
    "openers": lambda json, yaml: {
        "a.go": go(opener("openJSON", decode=json), opener("openYAML", decode=yaml))
    },
    "tables": lambda json, yaml: {
        "a.go": go(
            opener("open", "json", decode=json).removesuffix("}\n")
            + opener("open", "yaml", decode=yaml).partition("\n")[2]
        )
    },
    "maps": lambda json, yaml: {
        "a.go": go(
            f'var json = map[string]lua.LGFunction{{"decode": {json}}}',
            f'var yaml = map[string]lua.LGFunction{{"decode": {yaml}}}',
        )
    },
}


@pytest.mark.parametrize("layout", MODULES)
def test_a_namesake_in_another_module_is_new(project, accept, layout):
    flag = accept(MODULES[layout](LOW, RIGHT))
    assert len(project.write(MODULES[layout](RIGHT, LOW)).found(flag)) == 1


def test_a_callback_that_replaces_a_faulty_one_is_new(project, accept):
    flag = accept({"a.go": go(opener("open", get=LOW))})
    project.write({"a.go": go(opener("open", put=LOW.replace('"no"', "reason")))})
    assert len(project.found(flag)) == 1


RENAMED = go(
    "type Store struct{ limit int }\n",
    """func (s *Store) get(L *lua.LState) int {
	var size, err = measure(L.CheckUserData(1).Value.(*Store))
	for _, part := range parts {
		use(part)
	}
	if err != nil || size > s.limit {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 1
	}
	return 0
}
""",
    """func open(outer *lua.LState) {
	outer.Register("yes", func(L *lua.LState) int {
		outer.Push(lua.LTrue)
		return 1
	})
	outer.Register("no", func(L *lua.LState) int {
		if err := work(); err != nil {
			L.Push(lua.LNil)
		}
		L.Push(lua.LTrue)
		return 1
	})
}
""",
)


@pytest.mark.parametrize(
    "names",
    [
        {"err": "e"},
        {"L": "state"},
        {"open": "register"},
        {"get": "fetch"},
        {"Store": "Cache"},
        {"limit": "most", "work": "run"},
        {"yes": "aye"},
        {"open": "register", "get": "fetch", "err": "e", "part": "p", "size": "n", "outer": "vm"},
    ],
    ids=" ".join,
)
def test_renames_leave_findings_old(project, accept, names):
    flag = accept({"a.go": RENAMED})
    project.write({"a.go": re.sub(r"\w+", lambda word: names.get(word[0], word[0]), RENAMED)})
    assert (len(project.found()), project.found(flag)) == (3, [])


def test_a_callback_may_be_edited_as_its_registering_function_is_renamed(project, accept):
    flag = accept({"a.go": go(opener("open", get=LOW))})
    project.write({"a.go": go(opener("register", get=LOW.replace(NIL, f"log()\n{NIL}")))})
    assert project.found(flag) == []


def first_format(project, *rows):
    keys = ("rule", "function", "context")
    findings = [{"path": "a.go", **dict(zip(keys, row, strict=True))} for row in rows]
    project.write({"b.json": json.dumps({"pushcheck-baseline": 1, "findings": findings})})
    return "--baseline=b.json"


def test_one_entry_of_format_1_covers_every_cause_at_its_return(project):
    project.write({"a.go": cases(a="log()", b="log()", c=f"{TRUE}; {TRUE}")})
    flag = first_format(project, ("returns-argument", "get", "return 1"))
    assert (len(project.found()), project.found(flag)) == (3, [])


@pytest.mark.parametrize(
    ("arguments", "name", "is_covered"),
    [
        ('"get", "Gets."', "", True),
        ('"get", "Gets."', " get", True),
        ('"get", "Gets."', " Gets.", True),
        ("name", " get", True),
        ('"get", "Gets."', " put", False),
    ],
)
def test_format_1_may_have_another_lua_name_for_a_literal(project, arguments, name, is_covered):
    project.write({"a.go": go(f"func open() {{\nadd({arguments}, {LOW})\n}}\n")})
    flag = first_format(project, ("return-too-low", f"open.func{name}", "return 1"))
    assert (len(project.found()), not project.found(flag)) == (1, is_covered)


def test_entries_of_format_1_that_a_run_cannot_judge_are_written_back(project):
    project.write({"a.go": go(too_low()), "b.go": go(too_low("other"))})
    flag = first_format(project, ("return-too-low", "low", "return 1"))
    project.run("--write-baseline=b.json", "b.go")
    assert project.run(flag).err.endswith("; 2 baselined\n")
