"""Names by which other tools know a finding from one commit to the next."""

import json
from collections import Counter
from hashlib import sha256

from pushcheck.filter.identity import Entry
from pushcheck.model import Finding
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run


def fingerprints(run: Run, places: Places) -> dict[Finding, str]:
    """Equal findings of one file are numbered: GitLab shows only one for each fingerprint."""
    seen = Counter[Entry]()
    named = {}
    for finding in in_source_order([*run.findings, *run.old]):
        entry = Entry.of(finding)
        seen[entry] += 1
        key = json.dumps([places.name(entry.path), *entry.identity, seen[entry]])
        named[finding] = sha256(key.encode()).hexdigest()[:32]
    return named
