"""The baseline file: JSON with a sorted line for each accepted finding, so that diffs are small."""

import json
import os
from collections.abc import Iterable
from functools import cache

from pushcheck.errors import UserError, cannot, shown
from pushcheck.files import writing
from pushcheck.files.paths import parts_below, resolve
from pushcheck.filter.identity import Entry, Identity

VERSION = 1

_HEADER = f'"pushcheck-baseline": {VERSION},'
_FIELDS = ("path", *Identity._fields)
_REWRITE = "write it again with --write-baseline"


def load(path: str, root: str) -> list[Entry]:
    content = _read(path)
    if b"\n<<<<<<< " in content:
        raise UserError(
            f"{shown(path)}: the baseline has a merge conflict; resolve it or {_REWRITE}"
        )
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{shown(path)}: the baseline is not valid JSON: {error}") from error
    match document:
        case {"pushcheck-baseline": version, "findings": list(rows)} if version == VERSION:
            return [_entry(row, number, path, root) for number, row in enumerate(rows, 1)]
        case {"pushcheck-baseline": version} if version != VERSION:
            raise UserError(
                f"{shown(path)}: the baseline has format {version!r} and this pushcheck reads"
                f" format {VERSION}; upgrade pushcheck"
            )
    raise UserError(f"{shown(path)}: not a pushcheck baseline")


def load_to_update(path: str, root: str) -> list[Entry]:
    """The entries of a file that is about to be replaced, which must not be anything else."""
    if not os.path.isfile(path) or not (content := _read(path)).strip():
        return []
    try:
        return load(path, root)
    except UserError:
        if _HEADER.encode() in content:  # damaged, most often by a merge
            return []
        raise UserError(
            f"will not overwrite {shown(path)}: not a baseline of format {VERSION}"
        ) from None


def save(path: str, root: str, entries: Iterable[Entry]) -> None:
    rows = sorted(("/".join(parts_below(entry.path, root)), *entry.identity) for entry in entries)
    lines = (json.dumps(dict(zip(_FIELDS, row, strict=True)), ensure_ascii=False) for row in rows)
    findings = ",".join(f"\n    {line}" for line in lines)
    text = f'{{\n  {_HEADER}\n  "findings": [{findings}\n  ]\n}}\n'
    writing.replace(path, text.encode(errors="backslashreplace"))


@cache  # --fix loads the baseline in each round, and a pipe can be read only once
def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise cannot("read the baseline", path, error) from error


def _entry(row: object, number: int, path: str, root: str) -> Entry:
    match row:
        case {"path": str(file), "rule": str(rule), "function": str(name), "context": str(context)}:
            return Entry(resolve(root, file), Identity(rule, name, context))
    raise UserError(f"{shown(path)}: entry {number} needs the strings {', '.join(_FIELDS)}")
