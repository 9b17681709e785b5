"""Faults to plant in real code. None adds or removes a line."""

import os
import posixpath
import random
import re
import shutil
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from .command import check_once, within
from .corpus import CACHE
from .rules import NOT_OF_COUNTS
from .syntax import functions, is_callback, lines_of, lua_files, walk

MOST_CALLBACKS, MOST_CALLERS = 40, 20  # of each kind, in one project
PUSH = re.compile(rb"\w+\.Push\(")
HARD = re.compile(
    rb"\bfor\b|\bgoto\b|\bdefer\b|.func\(|Call(ByParam)?\(|\.Pop\(|SetTop|return [^\d\s]"
)
# Each gives the state, and the number of results that it asks for.
LUA_CALLS = (
    re.compile(rb"([\w.]+)\.CallByParam\([^{]*\{[^{}]*NRet:\s*([1-9])\b"),
    re.compile(rb"([\w.]+)\.P?Call\([^,()]+, ([1-9])[,)]"),
)
READS = (b"Get", b"To", b"Check")
MOVES = (b"Pop", b"Push", b"SetTop", b"Remove", b"Insert", b"Call", b"PCall", b"Do")


class Mutant(NamedTuple):
    kind: str
    path: str
    function: Node  # where the finding must be
    old: Node
    new: bytes

    def is_among(self, found):
        return bool(within(found, self.path, *lines_of(self.function)) - NOT_OF_COUNTS)


def sound_functions(tree):
    """Those with no finding about a count, so that a later one is due to the planted fault."""
    found = [finding for finding in check_once(tree) if finding.rule not in NOT_OF_COUNTS]
    return [(path, n) for path, n in functions(tree) if not within(found, path, *lines_of(n))]


def in_callbacks(sound, seed):
    """One miscount each, in a random choice of `plain` and of `hard` callbacks."""
    rng, mutants, taken = random.Random(seed), [], Counter()
    pool = [(path, node) for path, node in sound if is_callback(node)]
    rng.shuffle(pool)
    for path, node in pool:
        kind = "hard" if HARD.search(node.child_by_field_name("body").text) else "plain"
        if taken[kind] < MOST_CALLBACKS and (edits := list(miscounts(node))):
            mutants.append(Mutant(kind, path, node, *rng.choice(edits)))
            taken[kind] += 1
    return mutants


def miscounts(callback):
    """Drop a push, double it, or raise the count after it."""
    for node in walk(callback, into_functions=False):
        if node.type == "expression_statement" and (push := PUSH.match(node.text)):
            yield node, b"_ = " + node.text[node.text.index(b"(") :]
            yield node, push[0] + b"lua.LTrue); " + node.text
            after = node.next_named_sibling
            if after and (count := re.fullmatch(rb"return (\d+)", after.text)):
                yield after, b"return %d" % (int(count[1]) + 1)


def in_callers(sound, tree):
    """By kind. The kinds share functions, so each needs a copy of the project to itself."""
    resetting = {posixpath.dirname(path) for path, text in lua_files(tree) if b".SetTop(" in text}
    mutants = {"fewer": [], "overpop": [], "leak": []}
    for path, function in sound:
        may_reset = posixpath.dirname(path) in resetting or b".Close(" in function.text
        for kind, (old, new) in slips(function, may_reset).items():
            if len(mutants[kind]) < MOST_CALLERS:
                mutants[kind].append(Mutant(kind, path, function, old, new))
    return mutants


def slips(function, may_reset):
    """Ways to get the first Lua call wrong, if it asks for a literal number of results."""
    calls = [n for n in walk(function, into_functions=False) if n.type == "call_expression"]
    calls.sort(key=lambda node: node.start_byte)
    matches = ((node, pattern.match(node.text)) for node in calls for pattern in LUA_CALLS)
    call, asked = next((pair for pair in matches if pair[1]), (None, None))
    if not call:
        return {}
    state, count, found = asked[1], int(asked[2]), {}
    for node, method, rest in uses_of(state, (n for n in calls if n.start_byte >= call.end_byte)):
        if method.startswith(READS) and rest.startswith(b"-%d)" % count):
            digit = call.start_byte + asked.start(2)
            found["fewer"] = call.descendant_for_byte_range(digit, digit + 1), b"%d" % (count - 1)
        elif method == b"Pop" and rest == b"%d)" % count and not is_callback(function):
            found["overpop"] = node, b"%s.Pop(%d)" % (state, count + 1)
            if b"." in state and not may_reset:  # a state in a field is likely to live on
                found["leak"] = node, b"print()"
    return found


def uses_of(state, calls):
    """Each with its method and what follows the `(`, up to the first that moves the stack."""
    for call in calls:
        callee, _, rest = call.text.partition(b"(")
        owner, _, method = callee.rpartition(b".")
        if owner == state:
            yield call, method, rest
            if method.startswith(MOVES):
                return


@contextmanager
def planted(tree, mutants):
    """A scratch copy of the project. Its files must be changed only through `rewrite`."""
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        copy = shutil.copytree(tree, Path(scratch, "tree"), copy_function=os.link)
        for _, path, _, old, new in sorted(mutants, key=lambda mutant: -mutant.old.start_byte):
            text = (copy / path).read_bytes()
            rewrite(copy / path, text[: old.start_byte] + new + text[old.end_byte :])
        yield copy


def rewrite(file, text):
    file.unlink()  # it is a hard link to the original
    file.write_bytes(text)
