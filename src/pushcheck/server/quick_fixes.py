"""What an editor offers on the line of a finding."""

import re
from collections.abc import Iterator, Sequence

from lsprotocol import types

from pushcheck.model import Edit, Finding, Remedy
from pushcheck.report.terminal import printable
from pushcheck.server import diagnostics
from pushcheck.server.documents import Document
from pushcheck.server.locator import Locator

_COMMENT_OR_LITERAL = re.compile(
    rb"""(?sx) //[^\n]* | /\*.*?\*/ | `[^`]*` | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' """
)


def of_findings(
    findings: Sequence[Finding], document: Document, locator: Locator, versioned: bool
) -> Iterator[types.CodeAction]:
    """An editor that takes `versioned` edits refuses them once the text has changed."""
    fixed: dict[Remedy, list[types.Diagnostic]] = {}  # one remedy may serve several findings
    for finding in findings:
        for remedy in (*finding.remedies, *_suppression(finding, document.source)):
            fixed.setdefault(remedy, []).append(diagnostics.of_finding(finding, locator))
    for remedy in fixed:
        changes = [types.TextEdit(locator.range(span), text) for span, text in sorted(remedy.edits)]
        yield types.CodeAction(
            title=printable(remedy.title),
            kind=types.CodeActionKind.QuickFix,
            diagnostics=fixed[remedy],
            is_preferred=remedy.is_safe,
            edit=_workspace_edit(document, changes, versioned),
        )


def _suppression(finding: Finding, source: bytes) -> Iterator[Remedy]:
    """A comment above the finding's line, unless it would land in a string or another comment."""
    start = source.rfind(b"\n", 0, finding.span.start) + 1
    if any(token.start() < start < token.end() for token in _COMMENT_OR_LITERAL.finditer(source)):
        return
    before = source[start : finding.span.start]
    indent = before.removesuffix(before.lstrip(b" \t")).decode()
    line_end = "\r\n" if source.endswith(b"\r\n", 0, start) else "\n"
    comment = f"{indent}//pushcheck:ignore {finding.rule}{line_end}"
    edit = Edit(finding.span._replace(start=start, end=start), comment)
    yield Remedy(f"Ignore this {finding.rule} finding", (edit,))


def _workspace_edit(
    document: Document, changes: list[types.TextEdit], versioned: bool
) -> types.WorkspaceEdit:
    if not versioned:
        return types.WorkspaceEdit(changes={document.uri: changes})
    target = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, changes)])
