import pytest

from tests.command.samples import HIGH, LOW, NO_LUA, RIGHT, go, too_high, too_low

IGNORE = "//pushcheck:ignore return-too-low scripts want the message"


def beside(comment, source=LOW):
    return source.replace("return 1", f"return 1 {comment}")


def above(comment, code="\treturn 1", source=LOW):
    return source.replace(code, f"{comment}\n{code}", 1)


@pytest.mark.parametrize(
    "source",
    [
        beside(IGNORE),
        above(IGNORE),
        above(IGNORE).replace("\n", "\r\n"),
        above(f"{IGNORE}\n// and a second line of reasons"),
        above(IGNORE, "func low"),
        above(f"// low fails.\n//\n{IGNORE}\n//go:noinline", "func low"),
        LOW.replace("int {", f"int {{ {IGNORE}"),
        "\ufeff" + above(IGNORE, "package app"),
        f"{IGNORE}\n\n{LOW}",
        f"{IGNORE}\n/*\nPackage app is old.\n*/\n{LOW}",
        LOW.replace("package app", f"package app {IGNORE}"),
        beside("//pushcheck:ignore return-too-low"),
        beside("// pushcheck:ignore return-too-low: as gofmt spaces it"),
        beside("/* pushcheck:ignore return-too-low */"),
        beside("//pushcheck:ignore return-too-low, because of old scripts"),
        beside(f"//nolint:gosec {IGNORE}"),
        beside("//nolint:pushcheck"),
        beside("//nolint:errcheck,pushcheck // why"),
        above("//nolint:pushcheck"),
        above("//nolint:pushcheck", "func low"),
    ],
)
def test_a_comment_silences_the_finding(project, source):
    result = project.write({"a.go": source}).run("--format=sarif")
    assert (result.status, result.json["runs"][0]["results"]) == (0, [])
    assert "1 suppressed" in result.err


@pytest.mark.parametrize(
    "source",
    [
        beside("//nolint"),
        beside("//nolint:errcheck"),
        beside("//nolint:pushcheck-extra"),
        beside(f"// one could write {IGNORE}"),
        LOW.replace('"no"))\n\t', f'"{IGNORE}")); '),
    ],
)
def test_other_text_silences_nothing(project, source):
    assert [f["rule"] for f in project.write({"a.go": source}).findings()] == ["return-too-low"]


def test_a_comment_beside_code_does_not_reach_the_next_line(project):
    project.write({"a.go": LOW.replace('"no"))', f'"no")) {IGNORE}')})
    assert project.found() == ["a.go:7 unused-suppression", "a.go:8 return-too-low"]


def test_a_comment_on_a_function_ends_with_it(project):
    project.write({"a.go": go(f"{IGNORE}\n{too_low()}", too_low("second"))})
    assert project.found() == ["a.go:15 return-too-low"]


def test_a_comment_on_a_function_literal(project):
    literal = too_low("").replace("func (", "func(").rstrip()
    table = (
        f'var api = map[string]lua.LGFunction{{\n{IGNORE}\n"a": {literal},\n"b": {literal},\n}}\n'
    )
    assert project.write({"a.go": go(table)}).found() == ["a.go:15 return-too-low"]


def test_each_rule_of_a_list_is_judged_alone(project):
    comment = "//pushcheck:ignore return-too-high, return-too-low reason"
    (finding,) = project.write({"a.go": above(comment, "func high", HIGH)}).findings()
    assert finding["message"] == "there is no return-too-low finding here to silence"


@pytest.mark.parametrize("comment", [IGNORE, "//nolint:pushcheck"])
def test_a_stale_comment_is_reported(project, comment):
    project.write({"a.go": beside(comment, RIGHT), "b.go": f"{NO_LUA}{comment}\nvar x int\n"})
    assert project.found() == ["a.go:7 unused-suppression", "b.go:4 unused-suppression"]


@pytest.mark.parametrize(
    ("comment", "help"),
    [
        ("//pushcheck:ignore return-to-low reason", "write return-too-low"),
        ("//pushcheck:ignor return-too-low reason", "write ignore"),
        ("//pushcheck:ignore", "write //pushcheck:ignore RULE reason"),
    ],
)
def test_a_misspelt_comment_is_reported_and_silences_nothing(project, comment, help):
    fault, complaint = project.write({"a.go": beside(comment)}).findings()
    assert fault["rule"] == "return-too-low"
    assert (complaint["rule"], complaint["help"]) == ("unused-suppression", help)


def test_a_comment_for_a_rule_that_is_off_is_not_stale(project):
    project.write({"a.go": beside(IGNORE, RIGHT)})
    assert project.found("--ignore=return-too-low") == []


def test_a_comment_in_a_damaged_file_is_not_stale(project):
    project.write({"a.go": beside(IGNORE).replace("lua.LNil)", "lua.LNil")})
    assert project.found() == []


def test_a_returns_comment_is_no_suppression(project):
    project.write({"a.go": go("//pushcheck:returns 2\n" + too_high())})
    assert [finding["rule"] for finding in project.findings()] == ["return-too-high"]
