"""SARIF 2.1.0, within what GitHub code scanning accepts and shows."""

from __future__ import annotations

import os
import re
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from pushcheck import __version__
from pushcheck.filter.selection import level_of
from pushcheck.imports import submodule
from pushcheck.model import Finding, Problem, Remedy, Span, Step
from pushcheck.report.fingerprints import fingerprints
from pushcheck.report.json import dump
from pushcheck.report.places import Place, Places, in_source_order
from pushcheck.report.run import Run
from pushcheck.report.terminal import printable
from pushcheck.report.words import sentences
from pushcheck.rules import docs
from pushcheck.rules.catalog import RULES, Rule

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
MOST_STEPS = 1000  # GitHub keeps no more of a flow, and refuses a file with a far longer one
_RULE_INDEX = {name: index for index, name in enumerate(RULES)}


class _ObjectModel:
    """The classes of sarif-om. Making all 52 takes twice as long as making those that are used."""

    def __getattr__(self, name: str) -> Any:
        module = submodule("sarif_om", re.sub("([A-Z])", r"_\1", name).lower())
        setattr(self, name, getattr(module, name))
        return getattr(self, name)


if TYPE_CHECKING:
    import sarif_om as om
else:
    om = _ObjectModel()


def render(run: Run) -> str:
    places = Places(run.root, run.read)
    fingerprint = fingerprints(run, places)
    driver = om.ToolComponent(
        name="pushcheck",
        version=__version__,
        semantic_version=__version__,
        rules=[_rule(rule) for rule in RULES.values()],
    )
    invocation = om.Invocation(
        # False makes GitHub refuse the results, so that a crash closes no alerts.
        execution_successful=not any(problem.internal for problem in run.problems),
        tool_execution_notifications=[
            _notification(problem, places) for problem in in_source_order(run.problems)
        ],
    )
    # No automation details: they would override the category that the upload names.
    sarif_run = om.Run(
        tool=om.Tool(driver=driver),
        invocations=[invocation],
        column_kind="unicodeCodePoints",
        results=[_result(f, fingerprint[f], places) for f in in_source_order(run.findings)],
    )
    log = om.SarifLog(schema_uri=SCHEMA, version="2.1.0", runs=[sarif_run])
    return dump(log, indent=None, default=_properties)  # indenting takes several times as long


def _rule(rule: Rule) -> om.ReportingDescriptor:
    page = docs.page(rule.name)
    return om.ReportingDescriptor(
        id=rule.name,
        name=rule.name.title().replace("-", ""),
        short_description=om.MultiformatMessageString(text=page.summary),
        full_description=om.MultiformatMessageString(text=page.harm),
        help=om.MultiformatMessageString(text=page.plain(), markdown=page.markdown),
        default_configuration=om.ReportingConfiguration(level=rule.level, enabled=rule.default),
        properties={
            "tags": ["correctness", "gopher-lua"],
            "precision": "very-high",
            "problem.severity": "recommendation" if rule.level == "note" else rule.level,
        },
    )


def _result(finding: Finding, fingerprint: str, places: Places) -> om.Result:
    return om.Result(
        rule_id=finding.rule,
        rule_index=_RULE_INDEX[finding.rule],
        level=level_of(finding),
        message=_message(sentences(finding)),
        locations=[_location(finding.span, places)],
        # GitHub tracks an alert by `primaryLocationLineHash`, which upload-sarif adds. A value of
        # ours under that key would close every alert and open it anew, dismissed ones too.
        partial_fingerprints={"pushcheck/v1": fingerprint},
        code_flows=[_flow(finding, places)] if finding.steps else None,
        fixes=[_fix(remedy, places) for remedy in finding.remedies] or None,
    )


def _flow(finding: Finding, places: Places) -> om.CodeFlow:
    steps = (*finding.steps, Step(finding.span, finding.label))[-MOST_STEPS:]
    locations = [
        om.ThreadFlowLocation(location=_location(span, places, label)) for span, label in steps
    ]
    return om.CodeFlow(thread_flows=[om.ThreadFlow(locations=locations)])


def _fix(remedy: Remedy, places: Places) -> om.Fix:
    replacements = [
        om.Replacement(
            deleted_region=_region(places.of(span)), inserted_content=om.ArtifactContent(text=text)
        )
        for span, text in remedy.edits
    ]
    file = _artifact(places.name(remedy.edits[0].span.path))
    change = om.ArtifactChange(artifact_location=file, replacements=replacements)
    return om.Fix(description=_message(remedy.title), artifact_changes=[change])


def _notification(problem: Problem, places: Places) -> om.Notification:
    return om.Notification(
        level="error" if problem.internal else "warning",  # an error declares the run failed
        message=_message(problem.message),
        locations=[_location(problem.span, places)],
    )


def _location(span: Span, places: Places, label: str = "") -> om.Location:
    place = places.first_line_of(span)
    return om.Location(
        physical_location=om.PhysicalLocation(
            artifact_location=_artifact(place.path), region=_region(place)
        ),
        message=_message(label) if label else None,
    )


def _artifact(path: str) -> om.ArtifactLocation:
    return om.ArtifactLocation(uri=quote(os.fsencode(path)))


def _region(place: Place) -> om.Region:
    return om.Region(
        start_line=place.line,
        start_column=place.column,
        end_line=place.end_line,
        end_column=place.end_column,
    )


def _message(text: str) -> om.Message:
    """In a message, `{0}` is a placeholder and `[a](b)` a link. Both are also Go."""
    text = printable(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")
    return om.Message(text=text)


def _properties(node: Any) -> dict[str, object]:
    """Serialise one object of sarif-om, which has no serialiser of its own."""
    values = vars(node)
    return {
        key: values[name] for name, key, unset in _fields(node.__class__) if values[name] != unset
    }


@cache
def _fields(kind: Any) -> list[tuple[str, str, object]]:
    """Each field's Python name, its SARIF name, and the value with which it is left out."""
    fields = []
    for field in kind.__attrs_attrs__:
        unset = field.default.factory() if hasattr(field.default, "factory") else field.default
        # A result without a level has the level of its rule, not the schema's default.
        unset = None if field.name == "level" else unset
        fields.append((field.name, field.metadata["schema_property_name"], unset))
    return fields
