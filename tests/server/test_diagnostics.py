"""What the server underlines, and when."""

import pytest

from tests.command.samples import GENERATED, HIGH, LOW, NO_LUA, RIGHT, callback, go, too_low

USER = go(callback("user", "pair(L)", "return 2"))
PAIR = go("func pair(L *lua.LState) {\n\tL.Push(lua.LTrue)\n\tL.Push(lua.LFalse)\n}\n")
HALF_PAIR = PAIR.replace("\tL.Push(lua.LFalse)\n", "")


def rules(editor, name):
    return [diagnostic.get("code") for diagnostic in editor.diagnostics(name)]


def extent(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def test_an_unsaved_edit_gets_what_the_command_would_say(project, editor):
    [finding] = project.write({"a.go": LOW}).findings()
    project.write({"a.go": RIGHT})
    editor.open("a.go")
    assert editor.diagnostics("a.go") == []
    editor.edit("a.go", LOW)
    [diagnostic] = editor.diagnostics("a.go")
    related = diagnostic.pop("relatedInformation")
    assert diagnostic == {
        "range": extent(7, 8, 9),
        "severity": 1,
        "code": "return-too-low",
        "source": "pushcheck",
        "message": "{message}\n{label}\nhelp: {help}".format(**finding),
    }
    assert [step["message"] for step in related] == [step["label"] for step in finding["steps"]]
    assert related[0]["location"] == {"uri": editor.uri("a.go"), "range": extent(5, 1, 17)}
    assert project.read("a.go") == RIGHT


@pytest.mark.parametrize("name", ["new.go", "new/folder/a b%#中.go", "untitled:Untitled-1"])
def test_a_file_need_not_exist(editor, name):
    editor.open(name, LOW)
    assert rules(editor, name) == ["return-too-low"]


def test_a_helper_changes_its_open_callers_until_it_is_closed(project, editor):
    project.write({"user.go": USER, "pair.go": PAIR})
    editor.open("user.go")
    assert rules(editor, "user.go") == []
    editor.open("pair.go", HALF_PAIR)
    [diagnostic] = editor.diagnostics("user.go")
    assert diagnostic["code"] == "return-too-high"
    places = [step["location"] for step in diagnostic["relatedInformation"]]
    assert {"uri": editor.uri("pair.go"), "range": extent(5, 1, 18)} in places
    editor.tell("didClose", "pair.go")
    assert rules(editor, "user.go") == []


def test_a_helper_need_not_exist(project, editor):
    editor.open("user.go", USER)
    assert rules(editor, "user.go") == []
    editor.open("pair.go", HALF_PAIR)
    assert rules(editor, "user.go") == ["return-too-high"]


def test_a_project_behind_a_link_keeps_the_editors_names(project, start, tmp_path):
    project.write({"user.go": USER, "pair.go": PAIR})
    (tmp_path / "link").symlink_to(project.root)
    editor = start(root=tmp_path / "link")
    editor.open("pair.go", HALF_PAIR)
    editor.open("user.go")
    [diagnostic] = editor.diagnostics("user.go")
    uris = {step["location"]["uri"] for step in diagnostic["relatedInformation"]}
    assert editor.uri("pair.go") in uris
    assert uris <= {editor.uri("pair.go"), editor.uri("user.go")}


def test_the_old_side_of_a_diff_is_not_the_work_tree(project, editor):
    project.write({"user.go": USER, "pair.go": PAIR})
    editor.open(editor.uri("pair.go").replace("file:", "git:"), HALF_PAIR)
    editor.open("user.go")
    assert rules(editor, "user.go") == []


def test_closing_a_file_clears_it(editor):
    editor.open("a.go", LOW)
    assert rules(editor, "a.go") == ["return-too-low"]
    editor.tell("didClose", "a.go")
    assert editor.wait_for(bool)["params"] == {"uri": editor.uri("a.go"), "diagnostics": []}


def test_settings_and_comments_apply(project, editor):
    project.write({".pushcheck.toml": 'ignore = ["return-too-high"]\nexclude = ["old"]\n'})
    quiet = {
        "ignored.go": HIGH,
        "old/a.go": LOW,
        "generated/a.go": GENERATED + LOW,
        "silenced/a.go": LOW.replace("return 1", "return 1 //pushcheck:ignore return-too-low why"),
        "plain/a.go": NO_LUA,
    }
    for name, text in quiet.items():
        editor.open(name, text)
        assert rules(editor, name) == [], name
    editor.open("a.go", LOW)
    assert rules(editor, "a.go") == ["return-too-low"]


def test_a_baseline_applies_and_is_read_again_when_it_changes(project, start):
    project.write({"a.go": LOW, ".pushcheck.toml": 'baseline = "b.json"\n'})
    project.run("--write-baseline=b.json")
    editor = start({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
    [watching] = editor.wait_for(bool)["params"]["registrations"]
    assert {"globPattern": "**/*.json"} in watching["registerOptions"]["watchers"]
    both = go(too_low("other"), too_low())
    editor.open("a.go", both)
    assert [diagnostic["range"] for diagnostic in editor.diagnostics("a.go")] == [extent(7, 8, 9)]
    project.write({"a.go": both}).run("--write-baseline=b.json")
    editor.notify(watching["method"], {"changes": [{"uri": editor.uri("b.json"), "type": 2}]})
    assert rules(editor, "a.go") == []


def test_a_broken_configuration_is_shown_until_it_is_mended(project, editor):
    project.write({".pushcheck.toml": "ignor = []\n"})
    editor.open("a.go", LOW)
    [diagnostic] = editor.diagnostics("a.go")
    assert diagnostic["severity"] == 2
    assert diagnostic["message"].startswith("not checked: ")
    assert ".pushcheck.toml: unknown key 'ignor'" in diagnostic["message"]
    project.write({".pushcheck.toml": "ignore = []\n"})
    editor.tell("didSave", "a.go")
    assert rules(editor, "a.go") == ["return-too-low"]


def test_half_typed_code_hides_no_other_fault_and_gets_no_diagnostic(editor):
    typed = callback("next", 'if s := L.CheckString(1); s == "" {', "return 0", "}", "return 0")
    editor.open("a.go", "")
    assert rules(editor, "a.go") == []
    for length in range(0, len(typed), 4):
        editor.edit("a.go", LOW + typed[:length])
        assert rules(editor, "a.go") == ["return-too-low"], typed[:length]


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 22), ("utf-16", 18), ("utf-32", 17)])
def test_columns_are_in_the_editors_units(start, encoding, column):
    editor = start({"general": {"positionEncodings": [encoding]}})
    text = "// \f\u2028\ud800\n" + LOW.replace("return 1", "/* 中😀 */ return 1")
    editor.open("a.go", text.replace("\n", "\r\n"))
    assert editor.diagnostics("a.go")[0]["range"] == extent(8, column, column + 1)
