"""The reports that programs and GitHub read: JSON, annotations and the job summary."""

import json
import os

import pytest
from markdown_it import MarkdownIt

from pushcheck import report
from pushcheck.model import Edit, Problem, Remedy
from pushcheck.report import summary
from tests.output.commands import commands_in
from tests.output.records import KEYS, MARKUP, ROOT, File, run_of

FILES_URL = "https://github.example/o/r/blob/abc"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def place(line, column, end_column):
    lines = {"line": line, "end_line": line}
    return {"path": "store/api.go", **lines, "column": column, "end_column": end_column}


@pytest.mark.parametrize("format", report.FORMATS)
def test_the_order_of_the_input_does_not_matter(format):
    one, two = File(name="a.go"), File(name="b.go")
    findings = [one.finding(), one.finding(rule="declared-count"), one.finding("if"), two.finding()]
    forwards, backwards = (run_of(one, two, findings=findings[::step]) for step in (1, -1))
    assert report.render(format, forwards) == report.render(format, backwards)


def test_json_holds_the_whole_finding_with_paths_from_the_root():
    file = File()
    finding = file.dropped_nil()._replace(steps=(file.step("err != nil", "here"),))
    problem = Problem(file.span("if"), "syntax error")
    run = run_of(file, findings=[finding], problems=[problem], cwd=os.path.join(ROOT, "store"))
    assert json.loads(report.render("json", run)) == {
        "findings": [
            {
                "rule": "return-too-low",
                "level": "error",
                **place(7, 10, 11),
                "function": "keys",
                "message": "keys pushes 2 values but returns 1",
                "label": "Lua gets the message first",
                "help": "return 2",
                "steps": [{**place(4, 5, 15), "label": "here"}],
                "fix": {
                    "title": "Return 2",
                    "safe": True,
                    "edits": [{**place(7, 10, 11), "text": "2"}],
                },
                "alternatives": [],
            }
        ],
        "problems": [{**place(4, 2, 4), "message": "syntax error", "internal": False}],
    }


def test_json_and_sarif_give_every_remedy():
    file = File()
    remedies = tuple(Remedy(f"Return {n}", (Edit(file.span("1"), n),)) for n in "23")
    run = run_of(file, findings=[file.finding(remedies=remedies)])
    [finding] = json.loads(report.render("json", run))["findings"]
    [result] = json.loads(report.render("sarif", run))["runs"][0]["results"]
    titles = ["Return 2", "Return 3"]
    assert [fix["title"] for fix in (finding["fix"], *finding["alternatives"])] == titles
    assert [fix["description"]["text"] for fix in result["fixes"]] == titles


def test_json_gives_text_back_unchanged():
    file = File()
    document = json.loads(report.render("json", run_of(file, findings=[file.full_of_markup()])))
    assert document["findings"][0]["message"] == MARKUP


def test_callbacks_as_json():
    file = File()
    in_lua = {"lua_name": "list", "module": "store", "signature": "store.list() -> any"}
    callback = file.callback("assumed", returns=(1, "n"), reason="why", **in_lua)
    run = run_of(file, callbacks=[callback])
    assert json.loads(report.callbacks("json", run))["callbacks"] == [
        {
            "path": "store/api.go",
            "line": 3,
            "name": "keys",
            **in_lua,
            "verdict": "assumed",
            "returns": [1, "n"],
            "reason": "why",
        }
    ]


def test_callers_as_json():
    file = File()
    run = run_of(file, callers=[file.caller("discarded", reason="why")])
    entry = {"path": "store/api.go", "line": 3, "name": "ask", "verdict": "discarded"}
    assert json.loads(report.callers("json", run)) == {"callers": [entry | {"reason": "why"}]}
    assert json.loads(report.callers("json", run_of())) == {"callers": []}


def gitlab(*files, **fields):
    return json.loads(report.render("gitlab", run_of(*files, **fields)))


def test_gitlab_gets_the_fields_that_it_requires():
    file = File()
    [issue] = gitlab(file, findings=[file.dropped_nil()], cwd=os.path.join(ROOT, "store"))
    assert issue.pop("fingerprint").isalnum()
    assert issue == {
        "description": "keys pushes 2 values but returns 1. Lua gets the message first."
        " Help: return 2.",
        "check_name": "pushcheck/return-too-low",
        "severity": "major",
        "location": {"path": "store/api.go", "lines": {"begin": 7}},
    }
    assert gitlab() == []


def test_a_fingerprint_survives_moved_lines_and_new_wording():
    file, moved = File(), File("// Package store stores.\n\n" + KEYS)
    [before] = gitlab(file, findings=[file.finding()])
    [after] = gitlab(moved, findings=[moved.finding(message="other words")])
    assert before["location"] != after["location"]
    assert before["fingerprint"] == after["fingerprint"]


def test_equal_findings_have_fingerprints_of_their_own_whichever_are_new():
    file, copy = File(), File(name="twin.go")
    first, *others = file.finding("if"), file.finding(), copy.finding()
    issues = gitlab(file, copy, findings=[first, *others])
    assert len({issue["fingerprint"] for issue in issues}) == 3
    assert gitlab(file, copy, findings=others, old=[first]) == issues[1:]


@pytest.mark.parametrize(
    ("format", "mark"),
    [
        ("text", "note[captured-state]"),
        ("concise", "note[captured-state]"),
        ("github", "::notice "),
        ("gitlab", '"severity": "info"'),
        ("json", '"level": "note"'),
        ("sarif", '"level": "note", "locations"'),
    ],
)
def test_a_finding_can_be_milder_than_its_rule(format, mark):
    file = File()
    for is_note in (True, False):
        run = run_of(file, findings=[file.finding(rule="captured-state", is_note=is_note)])
        assert (mark in report.render(format, run)) is is_note


def test_an_annotation_carries_its_place_and_path():
    file = File()
    run = run_of(file, findings=[file.dropped_nil()], cwd=os.path.join(ROOT, "store"))
    assert report.render("github", run) == (
        "::error file=store/api.go,line=7,endLine=7,col=10,endColumn=11,"
        "title=pushcheck (return-too-low)::store/api.go:7:10: keys pushes 2 values but returns 1"
        "%0ALua gets the message first%0Ahelp: return 2"
        "%0A  line 4: on this branch%0A  line 5: push 1: dropped%0A  line 6: push 2\n"
    )


def test_annotations_come_worst_first_and_keep_to_one_line():
    file = File()
    findings = [
        file.finding("func", "undecided"),
        file.finding("nil {\n\t\tL.Push", "returns-argument"),
        file.finding(),
    ]
    annotations = commands_in(report.render("github", run_of(file, findings=findings)))
    assert [annotation.name for annotation in annotations] == ["error", "warning", "notice"]
    where = annotations[1].properties
    assert (where["line"], where["endLine"], where["endColumn"]) == ("4", "4", "17")


def test_a_name_or_message_cannot_leave_its_annotation():
    file = File(name="a,line=1::%0A 中.go")
    output = report.render("github", run_of(file, findings=[file.full_of_markup()]))
    [annotation] = commands_in(output)
    assert annotation.properties["file"] == "a,line=1::%0A 中.go"
    assert annotation.properties["line"] == "7"
    assert "100% [c](d)" in annotation.message
    assert output.rstrip("\n").isprintable()


def test_the_summary_links_new_and_old_findings():
    file = File(name="a b#.go")
    run = run_of(file, findings=[file.dropped_nil()], old=[file.finding("if", "push-go-nil")])
    new, old = MARKDOWN.render(summary.render(run, "title", "", FILES_URL)).split("Old findings")
    assert f'<a href="{FILES_URL}/a%20b%23.go#L7"><code>a b#.go:7</code></a>' in new
    assert "<td>keys pushes 2 values but returns 1<br>Lua gets the message first</td>" in new
    assert "push-go-nil" in old
    assert "push-go-nil" not in new


def test_text_from_the_source_stays_text_in_the_summary():
    file = File(name="[x](y)|`<b>.go")
    run = run_of(file, findings=[file.full_of_markup()], problems=[Problem(file.span("1"), MARKUP)])
    blocks = MARKDOWN.parse(summary.render(run, MARKUP, MARKUP, FILES_URL))
    inlines = [token for block in blocks for token in block.children or ()]
    assert sum(block.type == "td_open" for block in blocks) == 5 + 2
    assert [t.type for t in inlines if t.type.endswith("_open")] == ["link_open"] * 2
    assert [t.content for t in inlines if t.type == "html_inline"] == ["<br>"]
    assert not set("@#") & set("".join(t.content for t in inlines if t.type == "text"))
    assert "[x](y)|`<b>.go:7" in [t.content for t in inlines if t.type == "code_inline"]


def test_the_summary_stays_under_the_size_at_which_github_drops_it():
    file = File()
    run = run_of(file, findings=[file.finding(message="字" * 1000)] * 400)
    page = summary.render(run, "title", "", FILES_URL)
    assert 900_000 < len(page.encode()) < 2**20
    assert page.endswith("The SARIF file is complete.\n")
