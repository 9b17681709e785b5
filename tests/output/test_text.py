"""The reports that people read in a terminal."""

import os
import re

import pytest

from pushcheck import report
from pushcheck.model import Move, Problem, Route
from tests.output.commands import commands_in
from tests.output.records import KEYS, MARKUP, ROOT, File, run_of

DROPPED_NIL = """\
error[return-too-low]: keys pushes 2 values but returns 1
 --> store/api.go:7:10
  |
4 |     if err != nil {
  |        ---------- on this branch
5 |         L.Push(lua.LNil)
  |         ---------------- push 1: dropped
6 |         L.Push(lua.LString(err.Error()))
  |         -------------------------------- push 2
7 |         return 1
  |                ^ Lua gets the message first
  = help: return 2

"""


def text_of(file, *findings, **fields):
    return report.render("text", run_of(file, findings=findings, **fields))


@pytest.mark.parametrize(
    "source",
    [KEYS, KEYS.replace("\n", "\r\n"), "\ufeff" + KEYS, KEYS[: KEYS.index("1") + 1]],
    ids=["plain", "crlf", "bom", "no final newline"],
)
def test_a_finding_shows_its_path(source):
    file = File(source)
    assert text_of(file, file.dropped_nil()) == DROPPED_NIL


def test_colour_adds_nothing_but_colour():
    file = File()
    coloured = text_of(file, file.dropped_nil(), color=True)
    assert coloured.startswith("\x1b[1;31merror[return-too-low]\x1b[0m")
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == DROPPED_NIL


@pytest.mark.parametrize(
    ("line", "marked", "column", "cells_before", "cells"),
    [
        ("\tx :=\t1", "1", 7, 12, 1),
        ('f("中文"); return 个数', "个数", 17, 18, 4),
        ('f("e\u0301"); return 1', "1", 17, 15, 1),
        ('f("😀"); return 1', "1", 16, 16, 1),
        ('f("\x07"); return 1', "1", 16, 18, 1),
        ("\ufeffreturn 1", "1", 8, 7, 1),
    ],
    ids=["tabs", "chinese", "accent", "emoji", "control character", "bom"],
)
def test_carets_line_up(line, marked, column, cells_before, cells):
    file = File(line)
    rows = text_of(file, file.finding(marked)).splitlines()
    assert rows[1].endswith(f":1:{column}")
    assert rows[4] == f"  | {' ' * cells_before}{'^' * cells} label"


def test_a_comment_in_gbk_shifts_no_line():
    file = File(KEYS.replace("store", "store // 中文").encode("gbk"))
    assert text_of(file, file.dropped_nil()) == DROPPED_NIL


def test_a_long_line_is_shown_around_the_mark():
    file = File(f"{'a' * 5000} return 1 {'b' * 5000}")
    source, carets = text_of(file, file.finding()).splitlines()[3:5]
    assert len(source) < 100
    assert source[carets.index("^")] == "1"


def test_a_long_path_loses_its_middle():
    file = File("".join(f"push({n})\n" for n in range(100)) + "return x")
    steps = tuple(file.step(f"push({n})", "here") for n in range(100))
    text = text_of(file, file.finding("x", steps=steps))
    assert [f"push({n})" in text for n in (0, 50, 99)] == [True, False, True]
    assert "60 steps from the middle of the path not shown" in text


def test_a_step_in_another_file_is_shown_under_its_name():
    file, helper = File(), File("L.Push(x)", "util/push.go")
    finding = file.finding(steps=(helper.step("L.Push(x)", "push 1"),))
    text = report.render("text", run_of(file, helper, findings=[finding]))
    assert " ::: util/push.go:1:1\n  |\n1 | L.Push(x)\n  | --------- push 1\n" in text


def test_captured_states_of_one_file_fold_into_one_block():
    file = File()
    findings = [file.finding(text, "captured-state") for text in ("if", "LNil", "return 0")]
    text = text_of(file, *findings)
    assert text.count("warning[captured-state]") == 1
    assert "the same in 2 more callbacks in this file, at lines 5, 9" in text


def test_the_gravest_findings_come_last():
    file = File()
    findings = [
        file.finding("package", "push-go-nil"),
        file.finding("if", "captured-state"),
        file.finding("LNil", "captured-state", is_note=True),
        file.finding(),
    ]
    assert re.findall(r"(?m)^\w+\[.*\]", text_of(file, *findings)) == [
        "note[captured-state]",
        "warning[captured-state]",
        "error[push-go-nil]",
        "error[return-too-low]",
    ]


def test_concise_paths_start_at_the_working_directory():
    file = File()
    run = run_of(file, findings=[file.dropped_nil()], cwd=os.path.join(ROOT, "cmd"))
    assert report.render("concise", run) == (
        "../store/api.go:7:10: error[return-too-low]: keys pushes 2 values but returns 1\n"
    )


def test_the_closing_line_counts_everything():
    file = File()
    verdicts = ("undecided", "balanced", "balanced", "not-a-callback")
    run = run_of(
        file,
        findings=[file.finding(rule="returns-argument"), file.dropped_nil()],
        old=[file.finding()],
        callbacks=[file.callback(verdict) for verdict in verdicts],
        callers=[file.caller("faulty"), file.caller("hands-over")],
        problems=[Problem(file.span("if"), "syntax error")],
        passed_over={"generated": 2, "excluded": 1, "vendored": 0},
        suppressed=2,
        baselined=3,
        stale=1,
    )
    assert report.closing(run) == (
        "2 new findings: 1 error, 1 warning; 3 callbacks: 2 balanced, 1 undecided;"
        " 2 callers: 1 hands-over, 1 faulty;"
        " 1 not new, 2 suppressed, 3 baselined, 1 stale baseline entry; 1 place not checked;"
        " 3 files with Lua code passed over: 1 excluded, 2 generated\n"
    )
    assert report.problems(run) == "warning: syntax error\n  --> store/api.go:4:2\n"
    assert report.problems(run, "concise") == "store/api.go:4:2: warning: syntax error\n"
    assert report.closing(run_of()) == "No findings; no callbacks\n"


def test_a_failing_run_says_what_to_do():
    file = File()
    findings = [file.finding("if", "returns-argument"), file.dropped_nil()]
    assert report.closing(run_of(file, findings=findings, fails=True)).splitlines()[1:] == [
        "  to fix 1 finding:       pushcheck --fix",
        "  to read the rule:       pushcheck --explain return-too-low",
        "  to silence one finding: //pushcheck:ignore return-too-low REASON",
        "  to accept old findings: pushcheck --write-baseline FILE, then --baseline FILE",
    ]


@pytest.mark.parametrize(
    ("alike", "others", "hinted"), [(5, 4, True), (5, 5, False), (4, 0, False)]
)
def test_a_rule_that_is_most_of_a_report_can_be_turned_off(alike, others, hinted):
    file = File()
    findings = [file.finding(rule="call-arity")] * alike + [file.finding()] * others
    hint = [
        "  call-arity gives 5 of the 9 findings",
        "  to turn it off:         --ignore call-arity,"
        ' or ignore = ["call-arity"] in .pushcheck.toml',
    ]
    assert report.closing(run_of(file, findings=findings)).splitlines()[1:] == hint * hinted


def test_the_columns_of_the_callback_list_line_up():
    one, two = File(name="a.go"), File(name="b.go")
    callbacks = [
        two.callback("undecided", reason="why"),
        one.callback(lua_name="取所有的键", returns=(1, 2)),
    ]
    assert report.callbacks("text", run_of(one, two, callbacks=callbacks)).splitlines() == [
        "place   verdict    in Lua      Go name  returns  reason",
        "a.go:3  balanced   取所有的键  keys     1|2",
        "b.go:3  undecided  -           keys     -        why",
    ]


@pytest.mark.parametrize("signature", [None, "store.list(string?) -> table"])
def test_a_callback_is_listed_and_shown_as_lua_knows_it(signature):
    file = File()
    callback = file.callback(lua_name="list", module="store", signature=signature)
    run = run_of(file, callbacks=[callback])
    assert f"balanced  {signature or 'store.list'}  keys" in report.callbacks("text", run)
    title, _, remark, *_ = report.show([callback], run).splitlines()
    assert title == 'balanced: keys (in Lua, "store.list")'
    assert remark == (f"   = signature: {signature}" if signature else "")


def test_the_list_of_callers():
    one, two = File(name="a.go"), File(name="b.go")
    callers = [two.caller("hands-over", reason="why"), one.caller(name="Host.Run")]
    assert report.callers("text", run_of(one, two, callers=callers)).splitlines() == [
        "place   verdict     Go name   reason",
        "a.go:3  balanced    Host.Run",
        "b.go:3  hands-over  ask       why",
    ]
    assert report.callers("text", run_of()) == ""


def test_show_gives_a_callers_stack_after_each_step():
    file = File("func ask() {\n\tdefer L.Pop(2)\n\tL.Call(0, 2)\n}\n")
    moves = (
        Move(file.step("L.Call(0, 2)", "leaves 2 results"), ("result 1", "result 2")),
        Move(file.step("L.Pop(2)", "pops"), ()),
    )
    caller = file.caller("assumed", reason="why", paths=(moves, ()))
    assert report.show([caller], run_of(file)).splitlines() == [
        "assumed: ask calls Lua",
        "  --> store/api.go:1:1",
        "   = reason: why",
        "",
        "path 1 of 2",
        " --> store/api.go:2:8",
        "  |",
        "2 |     defer L.Pop(2)",
        "  |           ^^^^^^^^ 2. pops; stack: []",
        "3 |     L.Call(0, 2)",
        "  |     ------------ 1. leaves 2 results; stack: [result 1, result 2]",
        "",
        "path 2 of 2",
        "  nothing on this path uses the stack",
        "",
    ]


def test_show_gives_each_route_and_points_out_nil():
    file = File()
    routes = (
        Route((file.step("err != nil", "true"),), ("lua.LNil", "message"), "1", file.span("1")),
        Route((), (), "0", file.span("0")),
    )
    callback = file.callback("miscounted", lua_name="list", returns=(0, 1), routes=routes)
    title, first, second, _ = report.show([callback], run_of(file)).split("\n\n")
    assert title == 'miscounted: keys (in Lua, "list") returns 0|1\n  --> store/api.go:3:1'
    assert first.startswith("path 1 of 2\n")
    assert first.endswith("1\n  = pushed: lua.LNil  <-- explicit nil\n  = pushed: message")
    assert second.endswith("^ returns 0\n  = pushed: nothing")


@pytest.mark.parametrize("name", ["::error::a.go", " ::error::a.go", f"{MARKUP}.go"])
def test_text_from_the_source_stays_text(name):
    file = File(KEYS.replace("nil {", "nil { // " + MARKUP.replace("\n", "")), name)
    route = Route((file.step("if", MARKUP),), (MARKUP,), MARKUP, file.span("if"))
    callback = file.callback(
        name=MARKUP, lua_name=MARKUP, returns=(MARKUP,), reason=MARKUP, routes=(route,)
    )._replace(module=MARKUP, signature=MARKUP)
    move = Move(file.step("if", MARKUP), (MARKUP,))
    caller = file.caller(name=MARKUP, reason=MARKUP, paths=((move,),))
    problem = Problem(file.span("if"), MARKUP)
    run = run_of(file, findings=[file.full_of_markup()], callbacks=[callback], problems=[problem])
    run = run._replace(callers=[caller])
    outputs = [report.render(format, run) for format in report.FORMATS if format != "github"]
    outputs += [report.callers(format, run) for format in ("text", "json")]
    outputs += [report.problems(run, format) for format in ("text", "concise")]
    outputs += [report.callbacks(format, run) for format in ("text", "json")]
    for output in (*outputs, report.show([callback, caller], run)):
        assert "100%" in output
        assert output.replace("\n", "").isprintable()
        assert commands_in(output) == []
