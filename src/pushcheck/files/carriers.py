"""Works out the names of a package through which Lua can come to the code that uses them.

Names are compared as words, without their scopes, which can only add to them.
"""

from collections.abc import Iterable, Sequence

from pushcheck.files.declarations import Declaration, is_exported, words

_STATE = b"LState"


class Carriers:
    """Each of the first three sets is a part of the one before it."""

    def __init__(self) -> None:
        self.of_values: set[bytes] = set()  # hold or return anything that a Lua package declares
        self.of_states: set[bytes] = set()  # hold or return a state
        self.ambient: set[bytes] = set()  # variables that hold one, and functions that reach those
        self.methods: set[bytes] = set()  # of the types that name the state's type

    def __bool__(self) -> bool:
        return any(self._sets())

    def update(self, other: Carriers) -> None:
        for ours, theirs in zip(self._sets(), other._sets(), strict=True):
            ours |= theirs

    def _sets(self) -> tuple[set[bytes], ...]:
        return self.of_values, self.of_states, self.ambient, self.methods


def declared(package: Sequence[tuple[Declaration, Carriers]]) -> Carriers:
    """Each declaration comes with the carriers that its file imports."""
    own = Carriers()
    holders = {
        n for each, _ in package if each.is_type and _STATE in each.words for n in each.names
    }
    own.methods = {name for each, _ in package if each.receiver in holders for name in each.names}
    for each, _ in package:
        # It takes a state out of an interface, so no type shows what holds that state.
        if each.is_function and _STATE in each.words and _STATE in each.asserted:
            own.of_states.update(each.names, [each.receiver] if each.receiver else [])
            types = {name for other, _ in package if other.is_type for name in other.names}
            own.of_states |= types & words(each.signature)
    own.of_values |= own.of_states
    pending = unsettled = package
    while pending:
        grown: set[bytes] = set()
        settled = set()  # they are in every set
        for declaration, imported in pending:
            if joined := _sets_to_join(declaration, own, imported):
                ways = _ways_to(declaration)
                for names in joined:
                    grown |= ways - names
                    names |= ways
                if joined[-1] is own.ambient:
                    settled.add(declaration)
        unsettled = [pair for pair in unsettled if pair[0] not in settled]
        pending = [pair for pair in unsettled if not grown.isdisjoint(pair[0].words)]
    return own


def exported(own: Carriers, package: Iterable[Declaration]) -> Carriers:
    """Those that an importer can name."""
    public = {n for each in package if not each.receiver for n in each.names if is_exported(n)}
    seen = Carriers()
    seen.of_values, seen.of_states = own.of_values & public, own.of_states & public
    seen.ambient, seen.methods = own.ambient & public, set(filter(is_exported, own.methods))
    return seen


def _sets_to_join(declaration: Declaration, own: Carriers, imported: Carriers) -> list[set[bytes]]:
    used = declaration.words
    states = {_STATE}, own.of_states, imported.of_states
    values = {_STATE}, own.of_values, imported.of_values
    if declaration.is_type and _may_stand_for_a_holder(declaration, own, imported):
        return [own.of_values, own.of_states]
    if not _any_in(used, values):
        return []
    if not declaration.is_type and _any_in(used, (own.ambient, imported.ambient)):
        return [own.of_values, own.of_states, own.ambient]
    if _any_in(declaration.given_out, states):
        return [own.of_values, own.of_states, *[own.ambient] * declaration.is_variable]
    if declaration.is_function and not _any_in(declaration.result_words, values):
        return []
    return [own.of_values]


def _may_stand_for_a_holder(declaration: Declaration, own: Carriers, imported: Carriers) -> bool:
    """Whether it declares an interface whose methods are all those of types that hold a state."""
    return any(
        methods and all(name in own.methods or name in imported.methods for name in methods)
        for methods in declaration.interfaces
    )


def _ways_to(declaration: Declaration) -> set[bytes]:
    """Another package calls a method on a value, which it gets by way of the type."""
    if declaration.receiver and any(map(is_exported, declaration.names)):
        return declaration.names | {declaration.receiver}
    return declaration.names


def _any_in(used: set[bytes], groups: Iterable[set[bytes]]) -> bool:
    return not all(map(used.isdisjoint, groups))
