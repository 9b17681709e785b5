"""Each rule's examples are checked by pushcheck and run on GopherLua."""

import json
import re
import runpy
import shutil
import sys

import pytest

from pushcheck import report
from pushcheck.rules import docs
from pushcheck.rules.catalog import RULES
from tests.output.validators import CHECKOUT, sarif_errors, tool
from tests.vm.machine import HERE as VM_MODULE
from tests.vm.machine import run_tool, write_files

SIDES = ("Wrong", "Right")
IMPORTS = ("fmt", "os", "strconv", "strings", "time", "github.com/yuin/gopher-lua")
# Where the fault is Go's to see: a script, Go that uses the example, and what that gives in the
# wrong and in the right version.
GO_CALLERS = {
    "read-missing-result": ("function allow() return true end", "allowed(L)", "false", "true"),
    "pop-underflow": (
        "function render() error('oops') end",
        "fmt.Sprint(render(L))",
        "register underflow",
        "oops",
    ),
    "result-not-popped": (
        "function keep() return true end",
        'func() (n int) { for n < 9999 && (&Filter{L}).Keep("") { n++ }; return n / 1000 }()',
        "5",
        "9",
    ),
    "result-order": (
        "function lookup() return 'found', nil end",
        "fmt.Sprintln(lookup(L))",
        "nil nil",
        "found nil",
    ),
    "call-arity": (
        "function on_message() end",
        'notify(L, "topic", "text")',
        "attempt to call a non-function object",
        "<nil>",
    ),
    "nret-too-high": ("", "timestamp(L).Type()", "nil", "number"),
    "nret-truncates": ("", "rows(L)", "80", "24"),
}
SPELT_OUT = ("error-as-result", "unchecked-value", "compare-go-nil", "list-from-zero")
RUN_EXAMPLE = """
func Run() (printed []string) {
	L := lua.NewState()
	say := func(value any) { printed = append(printed, fmt.Sprint(value)) }
	defer func() {
		if failure := recover(); failure != nil { say(failure) }
	}()
	L.Register("print", func(L *lua.LState) int {
		var values []string
		for i := 1; i <= L.GetTop(); i++ { values = append(values, L.Get(i).String()) }
		say(strings.Join(values, "  "))
		return 0
	})
	%s
	if err := L.DoString(%s); err != nil { panic(err) }
	%s
	return
}
"""


def code(rule, heading):
    block = re.search(rf"## {heading}\n\n```\w+\n(.*?)```", docs.page(rule).markdown, re.DOTALL)
    return block[1] if block else ""


def package(rule, side):
    return f"{side.lower()}_{rule.replace('-', '_')}"


def go_file(name, body):
    used = (path for path in IMPORTS if re.search(rf"\b{re.split('[/-]', path)[-1]}\.", body))
    imports = "".join(f'\t{"lua " * ("/" in path)}"{path}"\n' for path in used)
    return f"package {name}\n\nimport (\n{imports})\n\n{body}"


def examples():
    return {
        f"{package(rule, side)}/example.go": go_file(package(rule, side), code(rule, side))
        for rule in RULES
        for side in SIDES
    }


def driver(rule, side):
    example = code(rule, side)
    callbacks = re.findall(r"func (\w+)\(L \*lua.LState\) int", example)
    register = "".join(f'L.Register("{name}", {name});' for name in callbacks)
    script, call, *_ = GO_CALLERS.get(rule) or (code(rule, "What Lua sees"), "")
    parts = "register(L)" if "func register(" in example else register, json.dumps(script)
    return go_file(package(rule, side), RUN_EXAMPLE % (*parts, call and f"say({call})"))


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """The lines that each package's example prints on the VM."""
    folder = tmp_path_factory.mktemp("vm")
    drivers = {package(rule, side): driver(rule, side) for rule in RULES for side in SIDES}
    main = (
        'package main\nimport "os"\nimport "encoding/json"\n'
        + "".join(f'import "example.com/vm/{name}"\n' for name in drivers)
        + "func main() { json.NewEncoder(os.Stdout).Encode(map[string][]string{"
        + "".join(f'"{name}": {name}.Run(),' for name in drivers)
        + "}) }\n"
    )
    write_files(folder, {f"{name}/run.go": source for name, source in drivers.items()})
    write_files(folder, {"main.go": main, **examples()})
    for name in ("go.mod", "go.sum"):
        shutil.copy(VM_MODULE / name, folder)
    return json.loads(run_tool("go", "run", ".", cwd=folder))


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """The findings in all the examples, and the SARIF file of that run."""
    folder = tmp_path_factory.mktemp("examples")
    write_files(folder, examples())
    flags = ("--select=all", "--fail-on=never", "--format=json", "--sarif=all.sarif")
    output = tool(sys.executable, "-m", "pushcheck", *flags, cwd=folder)
    return json.loads(output)["findings"], folder / "all.sarif"


@pytest.mark.parametrize("rule", RULES)
def test_only_the_wrong_example_breaks_the_rule(rule, checked):
    wrong, right = (
        [f["rule"] for f in checked[0] if f["path"] == f"{package(rule, side)}/example.go"]
        for side in SIDES
    )
    assert (wrong, right) == ([rule], [])


@pytest.mark.parametrize("rule", SPELT_OUT)
def test_the_remedy_gives_the_right_example_and_is_left_to_the_user(rule, checked):
    [remedy] = [f["fix"] for f in checked[0] if f["rule"] == rule]
    lines = go_file("p", code(rule, "Wrong")).splitlines(keepends=True)
    for edit in reversed(remedy["edits"]):
        line = lines[edit["line"] - 1]
        start, end = edit["column"] - 1, edit["end_column"] - 1
        lines[edit["line"] - 1] = line[:start] + edit["text"] + line[end:]
    assert "".join(lines) == go_file("p", code(rule, "Right"))
    assert not remedy["safe"]


def test_the_sarif_of_every_rule_is_valid(checked):
    assert sarif_errors(checked[1]) == []


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule not in GO_CALLERS])
def test_lua_sees_what_the_page_says(rule, printed):
    claims = re.findall("--> (.*)", code(rule, "What Lua sees"))
    wrong, right = (printed[package(rule, side)] for side in SIDES)
    # The page leaves out where an error arose and the traceback after it.
    shown = [re.sub(r"<string>:\d+: +|runtime error: ", "", line).split("\n")[0] for line in wrong]
    assert claims
    assert shown == claims
    assert (wrong == right) is (rule == "unused-suppression")


@pytest.mark.parametrize("rule", GO_CALLERS)
def test_go_sees_what_the_page_says(rule, printed):
    for side, expected in zip(SIDES, GO_CALLERS[rule][2:], strict=True):
        [seen] = printed[package(rule, side)]
        assert expected in seen


@pytest.mark.parametrize("rule", RULES)
def test_explain_gives_the_whole_page(rule):
    text = report.explain(rule)
    assert text.startswith(f"{RULES[rule].level}[{rule}]")
    assert re.findall(r"^([\w ]+):$", text, re.MULTILINE) == [
        "Harm",
        "Wrong",
        "What Lua sees",
        "Right",
    ]
    assert docs.page(rule).markdown.startswith(f"# {rule}\n")
    assert "```" not in text


def test_the_manual_is_up_to_date():
    expected = runpy.run_path(str(CHECKOUT / "scripts/write-rule-docs.py"))["manual"]()
    folder = CHECKOUT / "docs"
    pages = [folder / "rules.md", *folder.glob("rules/*")]
    found = {page.relative_to(folder).as_posix(): page.read_text("utf-8") for page in pages}
    assert found == expected, "run scripts/write-rule-docs.py"
