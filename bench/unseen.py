"""Projects that pushcheck was not developed against."""

from collections import Counter
from itertools import chain

from .command import RunError, check_once
from .corpus import projects
from .figures import Figure, counts, none_of, note
from .mutants import callers, mutants
from .verdicts import decided


def unseen():
    """Findings, verdicts and planted faults in projects that it was not developed against."""
    chosen, checked, rules = list(projects("unseen")), [], Counter()
    for repo, tree in chosen:
        try:
            found = check_once(tree)
        except RunError as error:
            note(error)
            continue
        checked.append((repo, tree))
        rules.update(finding.rule for finding in found)
        for f in found:
            note(f"{repo} {f.path}:{f.line}: {f.rule}")
    yield none_of("Projects on which a run fails", len(chosen) - len(checked), len(chosen))
    yield Figure("Findings", counts(rules) or "none")
    for figure in chain(decided(checked), mutants(checked), callers(checked)):
        yield Figure(figure.what, figure.result)  # with a target, they would soon be tuned to
