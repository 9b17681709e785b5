"""From spans to the protocol's positions."""

from collections.abc import Mapping
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from pushcheck.model import Span
from pushcheck.report.places import Place, Places


class Locator:
    """Lines and columns count from 0, and columns in the units that the editor chose."""

    def __init__(
        self, sources: Mapping[str, bytes], uris: Mapping[str, str], codec: PositionCodec
    ) -> None:
        self._places = Places("", sources.__getitem__)
        self._uris = uris
        self._codec = codec

    def range(self, span: Span) -> types.Range:
        return self._range(span.path, self._places.of(span))

    def first_line(self, span: Span) -> types.Range:
        return self._range(span.path, self._places.first_line_of(span))

    def location(self, span: Span) -> types.Location:
        uri = self._uris.get(span.path) or Path(span.path).as_uri()
        return types.Location(uri, self.first_line(span))

    def _range(self, path: str, place: Place) -> types.Range:
        return types.Range(
            self._position(path, place.line, place.column),
            self._position(path, place.end_line, place.end_column),
        )

    def _position(self, path: str, line: int, column: int) -> types.Position:
        before = self._places.lines(path).text(line)[: column - 1]
        return types.Position(line - 1, self._codec.client_num_units(before))
