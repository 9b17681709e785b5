import stat
import subprocess

import pytest

from tests.command.samples import HIGH, LOW, callback, go, too_high, too_low
from tests.command.test_ordinary_files import GBK

FIXED = LOW.replace("return 1", "return 2")
CAPTURED = go("""func open(outer *lua.LState) {
	outer.Register("pair", func(L *lua.LState) int {
		outer.Push(lua.LNil)            // first
		outer.Push(lua.LString("// 一")) // second
		return 1                        // count
	})
}
""")


def gofmt(source):
    return subprocess.run(
        ["gofmt"], input=source.encode(), capture_output=True, check=True
    ).stdout.decode()


def test_fix_mends_and_a_second_run_changes_nothing(project):
    result = project.write({"a.go": LOW}).run("--fix")
    assert (result.status, result.out, project.read("a.go")) == (0, "", FIXED)
    assert "1 balanced; 1 fixed" in result.err
    before = (project.root / "a.go").stat()
    assert "fixed" not in project.run("--fix").err
    assert (project.root / "a.go").stat().st_ino == before.st_ino


def test_what_is_left_is_reported(project):
    project.write({"a.go": go(too_low(), too_high())})
    result = project.run("--fix", "--format=concise")
    assert (result.status, result.out) == (1, project.run("--format=concise").out)
    assert "return-too-low" not in result.out


@pytest.mark.parametrize(
    "source",
    [
        HIGH,
        go(
            callback(
                "forgot_return",
                "if L.ToBool(1) {",
                "L.Push(lua.LNil)",
                "}",
                "L.Push(lua.LTrue)",
                "return 1",
            )
        ),
        go(callback("forgot_push", "if L.ToBool(1) {", "L.Push(lua.LNil)", "}", "return 1")),
        go(callback("doubled", "L.Push(lua.LTrue)", "L.Push(lua.LTrue)", "return 1")),
    ],
)
def test_a_forgotten_statement_is_not_papered_over(project, source):
    assert project.write({"a.go": source}).run("--fix").status == 1
    assert project.read("a.go") == source


def test_several_fixes_in_one_callback_leave_it_gofmt_clean(project):
    assert gofmt(CAPTURED) == CAPTURED
    assert project.write({"a.go": CAPTURED}).run("--fix").status == 0
    expected = CAPTURED.replace("outer.Push", "L.Push").replace("return 1", "return 2")
    assert project.read("a.go") == gofmt(expected)


@pytest.mark.parametrize(
    "saved",
    [
        lambda source: source.replace("\n", "\r\n").encode(),
        lambda source: source.rstrip().encode("utf-8-sig"),
        lambda source: source.encode().replace(b"return", GBK + b"\n\treturn"),
        lambda source: source.replace("\n}", "     // spaced by hand\n}").encode(),
    ],
    ids=["CRLF", "BOM and no final newline", "GBK", "not gofmt"],
)
def test_every_other_byte_stays(project, saved):
    project.write({"a.go": saved(LOW), "sub dir/模块.go": saved(LOW)})
    with open(project.root / "fix.patch", "wb") as patch:
        assert project.run("--diff", "sub dir", stdout=patch).status == 1
    assert (project.root / "sub dir/模块.go").read_bytes() == saved(LOW)
    project.git("apply", "fix.patch")
    project.run("--fix", "a.go")
    assert (project.root / "a.go").read_bytes() == saved(FIXED)
    assert (project.root / "sub dir/模块.go").read_bytes() == saved(FIXED)


def test_a_patch_made_in_a_subfolder_applies_there(project):
    patch = project.write({"sub/a.go": LOW}).run("--diff", cwd="sub").out
    project.call("git", "apply", cwd="sub", input=patch.encode())
    assert project.read("sub/a.go") == FIXED


def test_mode_and_links_stay(project):
    real, link = project.write({"sub/a.go": LOW}).root / "sub/a.go", project.root / "link.go"
    real.chmod(0o751)
    link.symlink_to(real)
    project.run("--fix", "link.go")
    assert (link.is_symlink(), project.read("sub/a.go")) == (True, FIXED)
    assert stat.S_IMODE(real.stat().st_mode) == 0o751


def test_a_failed_write_leaves_the_file_whole_and_no_litter(project):
    prelude = """
import os
def full(_):
    raise OSError(28, "No space left on device")
os.fsync = full
"""
    line = project.write({"sub/a.go": LOW}).refusal("--fix", prelude=prelude)
    assert line == "error: cannot write sub/a.go: No space left on device"
    assert [path.read_text() for path in (project.root / "sub").iterdir()] == [LOW]


def test_an_edit_made_during_the_run_is_not_lost(project):
    prelude = """
from pushcheck import fix
apply = fix.apply
fix.apply = lambda *given: (open("a.go", "a").write("// saved\\n"), apply(*given))[1]
"""
    assert "changed during the run" in project.write({"a.go": LOW}).refusal(
        "--fix", prelude=prelude
    )
    assert project.read("a.go").startswith(LOW + "// saved")


def test_only_reported_findings_are_fixed(project):
    hidden = {"old/a.go": LOW, "quiet/a.go": go("//nolint:pushcheck\n" + too_low())}
    project.write(hidden).run("--write-baseline=b.json")
    project.write({"a.go": LOW}).run("--fix", "--baseline=b.json")
    assert {name: project.read(name) for name in hidden} == hidden
    assert project.read("a.go") == FIXED


def test_a_piped_baseline_lasts_for_every_round(project):
    empty = b'{"pushcheck-baseline": 1, "findings": []}'
    result = project.write({"a.go": LOW}).run("--fix", "--baseline=/dev/stdin", input=empty)
    assert result.status == 0, result.err
    assert "return 2" in project.read("a.go")
