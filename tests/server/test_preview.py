"""An edit of a large file gets two answers: on the edited functions, and then on all."""

import pytest

from pushcheck.server.preview import LARGE_BYTES
from tests.command.samples import callback, go

PADDING = "// nothing\n" * (LARGE_BYTES // 10)
PAIR = "func pair(L *lua.LState) {\n\tL.Push(lua.LTrue)\n\tL.Push(lua.LFalse)\n}\n"
FIRST, LAST = (callback(name, "L.Push(lua.LTrue)", "return 0") for name in ("first", "last"))
NESTED = """func open(L *lua.LState) int {
	L.SetGlobal("yes", L.NewFunction(func(L *lua.LState) int {
		L.Push(lua.LFalse)
		return 1
	}))
	return 3
}
"""
SILENCED = callback("silenced", "return 4 //pushcheck:ignore return-too-high on purpose")
TEXT = go(FIRST, PAIR, callback("user", "pair(L)", "return 2"), NESTED, SILENCED, LAST) + PADDING


def answers(editor, *texts):
    editor.open("a.go", TEXT)
    assert len(editor.diagnostics("a.go")) == 3
    for text in texts:
        editor.edit("a.go", text)
    return [sorted(editor.diagnostics("a.go"), key=str) for _ in range(2)]


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("\tpair(L)\n", "\tpair(L)\n\tpair(L)\n\n", 4),
        ("\tpair(L)\n", "", 4),
        ("\t\treturn 1\n", "\t\t// é\n\t\treturn 2\n", 4),
        ("\treturn 3\n", "\treturn 0\n", 2),
        (PAIR, PAIR + callback("added", "return 1"), 4),
        (FIRST, "", 2),
        (PAIR, PAIR, 3),
    ],
    ids=["longer", "shorter", "literal", "around a literal", "new", "deleted", "no change"],
)
def test_the_preview_is_right_for_an_edit_that_affects_no_other_function(editor, old, new, count):
    preview, whole = answers(editor, TEXT.replace(old, new))
    assert preview == whole
    assert len(whole) == count


def test_the_preview_covers_all_edits_since_the_last_whole_check(editor):
    one = TEXT.replace(FIRST, "")
    preview, whole = answers(editor, one, one.replace("\treturn 3\n", "\treturn 0\n"))
    assert preview == whole
    assert len(whole) == 1


def test_the_second_answer_has_the_callers_of_an_edited_helper(editor):
    preview, whole = answers(editor, TEXT.replace(PAIR, PAIR.replace("\tL.Push(lua.LFalse)\n", "")))
    assert (len(preview), len(whole)) == (3, 4)
