"""--baseline and --new-since agree on which findings are old."""

import pytest

from tests.command.samples import HIGH, LOW, callback, go, right, too_high, too_low

FAULT = "L.Push(lua.LNil)", "L.Push(lua.LTrue)", "return 1"


def guarded(*conditions):
    branches = (line for condition in conditions for line in (f"if {condition} {{", *FAULT, "}"))
    return go(callback("get", *branches, "return 0"))


@pytest.fixture(params=["baseline", "new-since"])
def accept(request, project):
    """Makes the findings in some files old, and gives the flag that then hides them."""

    def accept(files):
        project.write(files).commit()
        assert project.findings()
        if request.param == "new-since":
            return "--new-since=main"
        assert project.run("--write-baseline=baseline.json").status == 0
        return "--baseline=baseline.json"

    return accept


def test_old_findings_pass_and_stay_out_of_sarif(project, accept):
    result = project.run(accept({"a.go": LOW}), "--format=sarif")
    assert (result.status, result.json["runs"][0]["results"]) == (0, [])
    assert result.err.startswith("No new findings")


def test_moved_lines(project, accept):
    flag = accept({"a.go": go(too_low(), too_high())})
    project.write({"a.go": go(right(), "// A comment.\n" + too_high(), too_low())})
    assert project.found(flag) == []


def test_reformatting(project, accept):
    flag = accept({"a.go": guarded("L.GetTop()>1&&L.ToBool(1)")})
    source = guarded("L.GetTop() > 1 && // both\n L.ToBool(\n1,\n)")
    project.write({"a.go": source.replace("\t", "    ").replace("\n", "\r\n")})
    assert project.found(flag) == []


def test_a_moved_function_literal(project, accept):
    def opener(*literals):
        calls = (f'\tL.Register("{name}", {code.rstrip()})\n' for name, code in literals)
        return go(f"func open(L *lua.LState) {{\n{''.join(calls)}}}\n")

    flag = accept({"a.go": opener(("old", too_low("")))})
    project.write({"a.go": opener(("new", too_low("")), ("old", too_low("")))})
    assert project.found(flag) == ["a.go:9 return-too-low"]


@pytest.mark.parametrize("paths", [[], ["--hook", "lib/b.go"]])
def test_a_renamed_file(project, accept, paths):
    flag = accept({"a.go": LOW})
    (project.root / "a.go").unlink()
    assert project.write({"lib/b.go": LOW}).found(flag, *paths) == []


def test_a_function_that_moves_to_another_file(project, accept):
    flag = accept({"a.go": go(too_low(), too_high())})
    assert project.write({"a.go": HIGH, "b.go": LOW}).found(flag, "b.go") == []


@pytest.mark.parametrize("paths", [[], ["a/a.go"]])
def test_a_copy_of_an_old_fault_is_new(project, accept, paths):
    flag = accept({"z/a.go": LOW})
    assert project.write({"a/a.go": LOW}).faulty_files(flag, *paths) == ["a/a.go"]


def test_a_second_fault_in_the_same_function_is_told_from_the_old_one(project, accept):
    flag = accept({"a.go": guarded("L.ToBool(1)")})
    project.write({"a.go": guarded("L.ToBool(2)", "L.ToBool(1)")})
    assert project.found(flag) == ["a.go:9 return-too-low"]


def test_the_two_halves_of_an_if_are_told_apart(project, accept):
    def halves(*first):
        return go(callback("get", "if L.ToBool(1) {", *first, "} else {", *FAULT, "}"))

    flag = accept({"a.go": halves("return 0")})
    assert project.write({"a.go": halves(*FAULT)}).found(flag) == ["a.go:9 return-too-low"]


def test_line_ends_within_a_raw_string(project, accept):
    source = go(callback("get", "if L.CheckString(1) == `a\nb` {", *FAULT, "}", "return 0"))
    flag = accept({"a.go": source})
    assert project.write({"a.go": source.replace("\n", "\r\n")}).found(flag) == []


def test_a_deleted_push_breaks_a_line_that_did_not_change(project, accept):
    helper = go("func one(L *lua.LState) {\n\tL.Push(lua.LNil)\n}\n")
    flag = accept({"a.go": go(callback("get", "one(L)", "return 1"), too_low()), "b.go": helper})
    project.edit("b.go", "\tL.Push(lua.LNil)\n", "")
    assert project.found(flag) == ["a.go:7 return-too-high"]


def test_a_finding_that_loses_its_suppression_is_new(project, accept):
    flag = accept({"a.go": go("//nolint:pushcheck\n" + too_low()), "b.go": HIGH})
    assert project.write({"a.go": LOW}).faulty_files(flag) == ["a.go"]
