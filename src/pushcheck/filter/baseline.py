"""The baseline file: JSON with a sorted line for each accepted finding, so that diffs are small."""

import json
import os
from collections.abc import Iterable
from functools import cache

from pushcheck.errors import UserError, cannot, shown
from pushcheck.files import writing
from pushcheck.files.paths import parts_below, resolve
from pushcheck.filter.identity import Entry, FirstIdentity
from pushcheck.model import Identity

VERSION = 2

_READABLE = range(1, VERSION + 1)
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
        case {"pushcheck-baseline": version, "findings": list(rows)} if version in _READABLE:
            return [_entry(row, number, path, root) for number, row in enumerate(rows, 1)]
        case {"pushcheck-baseline": int(version)} if version > VERSION:
            raise UserError(
                f"{shown(path)}: the baseline has format {version!r} and this pushcheck reads"
                f" formats up to {VERSION}; upgrade pushcheck"
            )
    raise UserError(f"{shown(path)}: not a pushcheck baseline")


def load_to_update(path: str, root: str) -> list[Entry]:
    """The entries of a file that is about to be replaced, which must not be anything else."""
    if not os.path.isfile(path) or not (content := _read(path)).strip():
        return []
    try:
        return load(path, root)
    except UserError:
        if any(_header(version).encode() in content for version in _READABLE):
            return []  # damaged, most often by a merge
        raise UserError(
            f"will not overwrite {shown(path)}: not a baseline that this pushcheck reads"
        ) from None


def save(path: str, root: str, entries: Iterable[Entry]) -> None:
    """Entries of format 1 are written as they were read."""
    rows = [{"path": "/".join(parts_below(e.path, root)), **e.identity._asdict()} for e in entries]
    rows.sort(key=lambda row: list(row.values()))
    lines = (json.dumps(row, ensure_ascii=False) for row in rows)
    findings = ",".join(f"\n    {line}" for line in lines)
    text = f'{{\n  {_header(VERSION)}\n  "findings": [{findings}\n  ]\n}}\n'
    writing.replace(path, text.encode(errors="backslashreplace"))


def _header(version: int) -> str:
    return f'"pushcheck-baseline": {version},'


@cache  # --fix loads the baseline in each round, and a pipe can be read only once
def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise cannot("read the baseline", path, error) from error


def _entry(row: object, number: int, path: str, root: str) -> Entry:
    values = row if isinstance(row, dict) else {}
    kind = FirstIdentity if "context" in values else Identity
    fields = ("path", *kind._fields)
    if not all(isinstance(values.get(field), str) for field in fields):
        raise UserError(f"{shown(path)}: entry {number} needs the strings {', '.join(fields)}")
    return Entry(resolve(root, values["path"]), kind(*map(values.__getitem__, kind._fields)))
