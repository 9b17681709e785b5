"""Quick fixes and hover."""

import pytest
from lsprotocol.types import Position
from pygls.workspace import PositionCodec

from pushcheck.model import Edit, Remedy
from pushcheck.server import hover, quick_fixes
from pushcheck.server.documents import Document
from pushcheck.server.locator import Locator
from tests.command.samples import HIGH, LOW, callback, go, right
from tests.output.records import MARKUP, File

REGISTERED = go(right("ready"), 'func open(L *lua.LState) { L.Register("is_ready", ready) }\n')


def actions(editor, line, **context):
    cursor = {"line": line, "character": 0}
    where = {"start": cursor, "end": cursor}
    return editor.ask("codeAction", "a.go", range=where, context={"diagnostics": []} | context)


def locator_of(file):
    return Locator({file.path: file.source}, {}, PositionCodec())


def applied(editor, action, text):
    starts = [0, *(index + 1 for index, char in enumerate(text) if char == "\n")]
    for edit in reversed(action["edit"]["changes"][editor.uri("a.go")]):
        ends = (edit["range"][end] for end in ("start", "end"))
        start, end = (starts[at["line"]] + at["character"] for at in ends)
        text = text[:start] + edit["newText"] + text[end:]
    return text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_finding_can_be_fixed_or_ignored(editor, line_end):
    text = LOW.replace("\n", line_end)
    editor.open("a.go", text)
    fix, *others, ignore = actions(editor, 7)
    assert fix["diagnostics"] == editor.diagnostics("a.go")
    assert fix["isPreferred"]
    assert not any(action["isPreferred"] for action in (*others, ignore))
    assert applied(editor, fix, text) == text.replace("return 1", "return 2")
    comment = f"\t//pushcheck:ignore return-too-low{line_end}"
    assert applied(editor, ignore, text) == text.replace("\treturn", f"{comment}\treturn")
    editor.edit("a.go", applied(editor, ignore, text))
    assert editor.diagnostics("a.go") == []


def test_remedies_are_offered_where_the_command_will_not_choose(project, editor):
    assert project.write({"a.go": HIGH}).run("--diff").out == ""
    editor.open("a.go")
    *remedies, _ = actions(editor, 6)
    fixed = {applied(editor, remedy, HIGH) for remedy in remedies}
    assert fixed
    for text in fixed:
        editor.edit("a.go", text)
        assert editor.diagnostics("a.go") == []


def test_each_remedy_is_offered_once():
    file = File()
    one, other = (Remedy(f"Return {n}", (Edit(file.span("1"), n),)) for n in "23")
    findings = [file.finding(remedies=(one, other)), file.finding(remedies=(other,))]
    document = Document("file:///api.go", 1, file.path, file.source)
    offered = quick_fixes.of_findings(findings, document, locator_of(file), versioned=False)
    assert [(action.title, len(action.diagnostics)) for action in offered] == [
        ("Return 2", 1),
        ("Return 3", 2),
        ("Ignore this return-too-low finding", 2),
    ]


def test_no_comment_is_put_into_a_string(editor):
    editor.open("a.go", go(callback("f", "L.Push(lua.LString(`a\nb`)); return 2")))
    titles = [action["title"] for action in actions(editor, 6)]
    assert titles
    assert not any(title.startswith("Ignore") for title in titles)


def test_fixes_are_for_the_present_text_and_carry_its_version(start):
    editor = start({"workspace": {"workspaceEdit": {"documentChanges": True}}})
    editor.open("a.go", LOW)
    editor.edit("a.go", "\n" + LOW)
    [change] = actions(editor, 8)[0]["edit"]["documentChanges"]
    assert change["edits"][0]["range"]["start"] == {"line": 8, "character": 8}
    assert change["textDocument"] == {"uri": editor.uri("a.go"), "version": editor.versions["a.go"]}


def test_nothing_is_offered_elsewhere_or_of_another_kind(editor):
    assert actions(editor, 7) == []
    editor.open("a.go", LOW)
    assert actions(editor, 6) == []
    assert actions(editor, 7, only=["source.organizeImports"]) == []
    assert actions(editor, 7, only=["quickfix"]) != []


def test_hover_is_on_the_func_line_of_a_callback_only(editor):
    editor.open("a.go", REGISTERED)
    shown = [
        editor.ask("hover", "a.go", position={"line": line, "character": 6}) for line in (4, 5, 9)
    ]
    in_lua, verdict = shown[0]["contents"]["value"].splitlines()
    assert in_lua.startswith("In Lua: is_ready")
    assert verdict == "pushcheck, as a callback that returns 1: balanced"
    assert shown[1:] == [None, None]


def test_hover_gives_both_roles_of_a_function_as_plain_text():
    file = File()
    functions = [
        file.callback(signature="store.keys() -> table", returns=(1,)),
        file.caller("assumed", reason=MARKUP),
    ]
    contents = hover.at(Position(2, 0), functions, locator_of(file)).contents
    assert contents.kind == "plaintext"
    signature, as_callback, as_caller = contents.value.splitlines()
    assert signature == "In Lua: store.keys() -> table"
    assert as_callback == "pushcheck, as a callback that returns 1: balanced"
    assert as_caller.startswith("pushcheck, as a caller of Lua: assumed (\\x1b[2J")
