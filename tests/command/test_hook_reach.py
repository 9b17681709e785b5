"""--hook also reports what a change breaks in files that did not change."""

import pytest

from tests.command.samples import callback, go, too_low

PUSH = "\tL.Push(lua.LNil)\n"
UTIL = ["example.com/app/util"]


def helper(signature, package="app"):
    return go(f"func {signature} {{\n{PUSH}}}\n", package=package)


def user(*statements, imports=()):
    """A callback that returns 1 on line 7, and an old fault."""
    return go(callback("get", "; ".join(statements), "return 1"), too_low(), imports=imports)


@pytest.mark.parametrize(
    ("changed", "files"),
    [
        pytest.param(
            "h.go",
            {"h.go": helper("one(L *lua.LState)"), "a.go": user("one(L)")},
            id="same package",
        ),
        pytest.param(
            "h.go",
            {
                "h.go": helper("one(L *lua.LState)").replace("\nfunc", "\n  func"),
                "a.go": user("one(L)"),
            },
            id="not gofmt",
        ),
        pytest.param(
            "util/h.go",
            {
                "util/h.go": helper("One(L *lua.LState)", "util"),
                "a.go": user("util.One(L)", imports=UTIL),
            },
            id="importer",
        ),
        pytest.param(
            "util/h.go",
            {
                "util/h.go": helper("one(L *lua.LState)", "util"),
                "util/api.go": go("func One(L *lua.LState) { one(L) }\n", package="util"),
                "a.go": user("util.One(L)", imports=UTIL),
            },
            id="through an unchanged helper",
        ),
        pytest.param(
            "util/h.go",
            {
                "util/h.go": helper("(Out) One(L *lua.LState)", "util") + "\ntype Out struct{}\n",
                "var.go": f'package app\n\nimport "{UTIL[0]}"\n\nvar out util.Out\n',
                "a.go": user("out.One(L)"),
            },
            id="method of a type that the file does not import",
        ),
    ],
)
def test_a_changed_helper_breaks_a_callback(project, changed, files):
    project.write(files).commit()
    project.edit(changed, PUSH, "")
    assert project.found("--hook", changed) == ["a.go:7 return-too-high"]
    assert project.found(changed) == []


def test_a_changed_constant_in_a_file_without_lua(project):
    get = callback("get", "L.Push(lua.LNil)", "return util.Results")
    project.write(
        {"util/n.go": "package util\n\nconst Results = 1\n", "a.go": go(get, imports=UTIL)}
    )
    project.commit()
    project.edit("util/n.go", "1", "2")
    assert project.found("--hook", "util/n.go") == ["a.go:7 return-too-high"]


def test_a_changed_helper_with_the_shape_of_a_callback(project):
    relay = go("func relay(L *lua.LState) { one(L) }\n")
    project.write({"h.go": go(callback("one", PUSH.strip(), "return 1")), "relay.go": relay})
    project.write({"a.go": user("relay(L)")}).commit()
    project.write({"h.go": go(callback("one", "return 0"))})
    assert project.found("--hook", "h.go") == ["a.go:7 return-too-high"]


@pytest.fixture
def pair(project):
    return project.write({"h.go": helper("One(L *lua.LState)"), "a.go": user("One(L)")})


def test_a_harmless_change_reports_nothing_elsewhere(pair):
    pair.commit()
    pair.edit("h.go", "LNil", "LTrue")
    assert pair.found("--hook", "h.go") == []


def test_before_the_first_commit(pair):
    assert pair.found("--hook", "h.go") == []
    assert pair.found("--hook", "a.go") == ["a.go:13 return-too-low"]


def test_before_a_push_the_change_starts_at_the_given_ref(pair):
    start = pair.commit()
    pair.edit("h.go", PUSH, "")
    pair.commit()
    assert pair.found("--hook", "h.go") == []
    found = pair.found("--hook", "h.go", env={"PRE_COMMIT_FROM_REF": start})
    assert found == ["a.go:7 return-too-high"]


def test_what_breaks_elsewhere_can_be_excluded_or_accepted(pair):
    pair.commit()
    pair.edit("h.go", PUSH, "")
    pair.run("--write-baseline=b.json")
    assert pair.found("--hook", "--baseline=b.json", "h.go") == []
    assert pair.write({".pushcheck.toml": 'exclude = ["a.go"]'}).found("--hook", "h.go") == []
