"""Names by which other tools know a finding from one commit to the next."""

import json
from collections import Counter
from hashlib import sha256

from pushcheck.model import Finding
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run


def fingerprints(run: Run, places: Places) -> dict[Finding, str]:
    """Equal findings of one file are numbered: GitLab shows only one for each fingerprint."""
    seen = Counter[tuple[str, ...]]()
    named = {}
    for finding in in_source_order([*run.findings, *run.old]):
        identity = finding.identity
        known_by = places.name(finding.span.path), identity.rule, identity.function, identity.cause
        seen[known_by] += 1
        key = json.dumps([*known_by, seen[known_by]])
        named[finding] = sha256(key.encode()).hexdigest()[:32]
    return named
