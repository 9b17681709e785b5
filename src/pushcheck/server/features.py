"""What the server does with each message of the protocol."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from pushcheck import __version__, config
from pushcheck.server import diagnostics, hover, processes, quick_fixes
from pushcheck.server.documents import Document, Documents
from pushcheck.server.locator import Locator
from pushcheck.server.worker import Outcome

# A baseline may have any name, but is JSON.
_WATCHED = ("*.go", "go.mod", "go.work", config.FILE_NAME, "*.json")


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        """In place of the handler of pygls, which keeps a future for each edit for ever."""
        for change in params.content_changes[-1:]:
            _documents.put(params.text_document.uri, params.text_document.version, change.text)


def _publish(document: Document, outcome: Outcome) -> None:
    found = diagnostics.of_file(outcome, _locator(outcome))
    _server.text_document_publish_diagnostics(
        types.PublishDiagnosticsParams(document.uri, found, document.version)
    )


def _locator(outcome: Outcome) -> Locator:
    return Locator(outcome.sources, _documents.uris(), _server.workspace.position_codec)


def _editor_can(feature: str, ability: str) -> bool:
    """Each level of an editor's capabilities is optional."""
    abilities = getattr(_server.client_capabilities.workspace, feature, None)
    return bool(getattr(abilities, ability, False))


# Whole texts: pygls would apply a partial edit to the wrong line after a form feed or U+2028.
_server = LanguageServer(
    "pushcheck", __version__, types.TextDocumentSyncKind.Full, protocol_cls=_Protocol
)
_documents = Documents(on_checked=_publish)


def serve() -> int:
    """The protocol asks for status 1 if the editor leaves without a `shutdown`."""
    processes.prepare()
    shutdowns: list[None] = []
    _server.feature(types.SHUTDOWN)(lambda _: shutdowns.append(None))
    _server.start_io()
    return 0 if shutdowns else 1


@_server.feature(types.INITIALIZED)
def _watch_files(_: types.InitializedParams) -> None:
    if _editor_can("did_change_watched_files", "dynamic_registration"):
        watchers = [types.FileSystemWatcher(f"**/{pattern}") for pattern in _WATCHED]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watching = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        _server.client_register_capability(types.RegistrationParams([watching]))


@_server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    _documents.put(item.uri, item.version, item.text)


@_server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    _documents.close(uri)
    _server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


@_server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(_: types.DidSaveTextDocumentParams) -> None:
    _documents.check_again()  # for editors that do not watch files


@_server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(_: types.DidChangeWatchedFilesParams) -> None:
    _documents.check_again()


@_server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
async def _quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    # Editors ask for other kinds on each save, and must not be kept waiting then.
    if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
        return []
    document = await _documents.checked(params.text_document.uri)
    if not (document and document.outcome):
        return []
    locator = _locator(document.outcome)
    versioned = _editor_can("workspace_edit", "document_changes")
    lines = range(params.range.start.line, params.range.end.line + 1)
    findings = [f for f in document.outcome.findings if locator.range(f.span).start.line in lines]
    return list(quick_fixes.of_findings(findings, document, locator, versioned))


@_server.feature(types.TEXT_DOCUMENT_HOVER)
async def _hover(params: types.HoverParams) -> types.Hover | None:
    document = await _documents.checked(params.text_document.uri)
    if not (document and document.outcome):
        return None
    if not hover.at(params.position, document.outcome.functions, _locator(document.outcome)):
        return None
    outcome = await _documents.with_names(document)
    return hover.at(params.position, outcome.functions, _locator(outcome))
