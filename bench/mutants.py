"""Miscounts planted in real callbacks."""

import os
import random
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from .accuracy import ASIDE
from .command import check, within
from .corpus import CACHE, projects
from .figures import note, share
from .syntax import callbacks, lines_of, walk

GOALS = {"plain": 0.98, "hard": 0.93}
MOST_PER_PROJECT = 40  # of each kind
PUSH = re.compile(rb"\w+\.Push\(")
HARD = re.compile(
    rb"\bfor\b|\bgoto\b|\bdefer\b|.func\(|Call(ByParam)?\(|\.Pop\(|SetTop|return [^\d\s]"
)


class Mutant(NamedTuple):
    kind: str
    path: str
    callback: Node
    old: Node
    new: bytes


def mutants():
    """One miscount is planted in each of up to 40 plain and 40 hard callbacks per project."""
    planted, caught = Counter(), Counter()
    for repo, tree in projects():
        chosen = choose(tree, random.Random(repo))
        found = check_mutated(tree, chosen)
        for kind, path, callback, old, new in chosen:
            planted[kind] += 1
            if within(found, path, *lines_of(callback)) - ASIDE:
                caught[kind] += 1
            else:
                note(f"{repo} {path}:{lines_of(old)[0]}: missed {kind} {new[:40]!r}")
    for kind, goal in GOALS.items():
        yield share(f"Planted faults caught, {kind} callbacks", caught[kind], planted[kind], goal)


def mutations(callback):
    """Edits that keep line numbers: drop a push, double it, or raise the count after it."""
    for node in walk(callback, into_functions=False):
        if node.type == "expression_statement" and (push := PUSH.match(node.text)):
            yield node, b"_ = " + node.text[node.text.index(b"(") :]
            yield node, push[0] + b"lua.LTrue); " + node.text
            after = node.next_named_sibling
            if after and (count := re.fullmatch(rb"return (\d+)", after.text)):
                yield after, b"return %d" % (int(count[1]) + 1)


def choose(tree, rng):
    before = [finding for finding in check(tree) if finding.rule not in ASIDE]
    pool = [(path, n) for path, n in callbacks(tree) if not within(before, path, *lines_of(n))]
    rng.shuffle(pool)
    chosen, taken = [], Counter()
    for path, node in pool:
        kind = "hard" if HARD.search(node.child_by_field_name("body").text) else "plain"
        if taken[kind] < MOST_PER_PROJECT and (edits := list(mutations(node))):
            chosen.append(Mutant(kind, path, node, *rng.choice(edits)))
            taken[kind] += 1
    return chosen


def check_mutated(tree, chosen):
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        copy = shutil.copytree(tree, Path(scratch, "tree"), copy_function=os.link)
        for _, path, _, old, new in sorted(chosen, key=lambda mutant: -mutant.old.start_byte):
            text = (copy / path).read_bytes()
            (copy / path).unlink()  # it is a hard link to the original
            (copy / path).write_bytes(text[: old.start_byte] + new + text[old.end_byte :])
        return check(copy)
