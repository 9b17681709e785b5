"""SARIF, against the schema, the SARIF Multitool and what GitHub documents."""

import json
import os

from pushcheck import report
from pushcheck.model import Problem, Span
from pushcheck.rules import docs
from pushcheck.rules.catalog import RULES
from tests.output.records import MARKUP, ROOT, File, run_of
from tests.output.validators import sarif_errors


def sarif_run(*files, **fields):
    [run] = json.loads(report.render("sarif", run_of(*files, **fields)))["runs"]
    return run


def region(line, column, end_column):
    return {"startLine": line, "endLine": line, "startColumn": column, "endColumn": end_column}


def test_the_validators_accept_every_kind_of_log(tmp_path):
    file, odd = File(), File(name="a:b/-c d%#?,中.go")
    problems = [Problem(Span(odd.path, 0, 0), MARKUP), Problem(file.span("if"), "crash", True)]
    findings = [file.dropped_nil(), odd.full_of_markup(), *(file.finding(rule=r) for r in RULES)]
    runs = {
        "empty": run_of(),
        "findings": run_of(file, odd, findings=findings),
        "problems": run_of(file, odd, problems=problems),
    }
    for name, run in runs.items():
        (tmp_path / f"{name}.sarif").write_text(report.render("sarif", run))
    assert sarif_errors(*tmp_path.iterdir()) == []


def test_the_multitool_applies_githubs_rules(tmp_path):
    file = File()
    log = json.loads(report.render("sarif", run_of(file, findings=[file.finding()])))
    del log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]
    (tmp_path / "bad.sarif").write_text(json.dumps(log))
    assert "GH1003" in "".join(sarif_errors(tmp_path / "bad.sarif"))


def test_a_result_has_its_flow_and_its_fix():
    file = File()
    run = sarif_run(file, findings=[file.dropped_nil()])
    [result] = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    assert result["message"]["text"] == (
        "keys pushes 2 values but returns 1. Lua gets the message first. Help: return 2."
    )
    flow = [step["location"] for step in result["codeFlows"][0]["threadFlows"][0]["locations"]]
    assert [(at["physicalLocation"]["region"], at["message"]["text"]) for at in flow] == [
        (region(4, 5, 15), "on this branch"),
        (region(5, 3, 19), "push 1: dropped"),
        (region(6, 3, 35), "push 2"),
        (region(7, 10, 11), "Lua gets the message first"),
    ]
    assert result["fixes"][0]["artifactChanges"] == [
        {
            "artifactLocation": {"uri": "store/api.go"},
            "replacements": [
                {"deletedRegion": region(7, 10, 11), "insertedContent": {"text": "2"}}
            ],
        }
    ]


def test_a_location_is_encoded_from_the_root_and_counts_code_points():
    file = File('\ufefff("中😀", 1,\r\n2)', "a:b/c d%#?中.go")
    run = sarif_run(file, findings=[file.finding("1,\r\n2")], cwd=os.path.join(ROOT, "a:b"))
    assert run["columnKind"] == "unicodeCodePoints"
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%3Ab/c%20d%25%23%3F%E4%B8%AD.go"},
        "region": region(1, 9, 11),
    }


def test_go_in_a_message_is_no_placeholder_or_link():
    file = File()
    [result] = sarif_run(file, findings=[file.finding(message="T{0} f[i](0)")])["results"]
    assert result["message"]["text"].startswith("T{{0}} f[i] (0)")


def test_a_fingerprint_leaves_the_key_of_githubs_alerts_to_the_upload():
    file = File()
    [result] = sarif_run(file, findings=[file.finding()])["results"]
    [issue] = json.loads(report.render("gitlab", run_of(file, findings=[file.finding()])))
    assert result["partialFingerprints"] == {"pushcheck/v1": issue["fingerprint"]}


def test_a_warning_keeps_its_level():
    file = File()
    [result] = sarif_run(file, findings=[file.finding(rule="returns-argument")])["results"]
    assert result["level"] == "warning"


def test_rules_carry_their_pages_within_githubs_limits():
    run = sarif_run()
    assert run["results"] == []
    assert "automationDetails" not in run
    for name, rule in zip(RULES, run["tool"]["driver"]["rules"], strict=True):
        assert rule["help"]["markdown"] == docs.page(name).markdown
        assert rule["help"]["text"] in report.explain(name)
        for description in ("shortDescription", "fullDescription"):
            assert 0 < len(rule[description]["text"]) <= 1024


def test_only_an_internal_error_declares_the_run_failed():
    file = File()
    for internal, level in ((False, "warning"), (True, "error")):
        problem = Problem(file.span("if"), "why", internal)
        run = sarif_run(file, findings=[file.finding()], problems=[problem], fails=True)
        [invocation] = run["invocations"]
        assert invocation["executionSuccessful"] is not internal
        assert [note["level"] for note in invocation["toolExecutionNotifications"]] == [level]
