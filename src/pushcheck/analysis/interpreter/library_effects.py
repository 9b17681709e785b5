"""What the models of Go's own libraries say of a result."""

from math import inf

from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    LENGTH,
    OF_LIST,
    OF_MAP,
    QUESTION,
    SEARCHED,
    SIZE,
    TRUTH,
    TYPE,
    Answer,
    Made,
    Pointer,
    Symbol,
    blurred,
    is_pointer,
    not_nil,
)
from pushcheck.analysis.domain.values import Value, length, number, outcome_of, part, symbols_in
from pushcheck.analysis.interpreter import arithmetic, boxes, conditions, memory, panics, unfollowed
from pushcheck.analysis.interpreter.events import Examined
from pushcheck.analysis.interpreter.invocation import Effect, Invocation
from pushcheck.analysis.interpreter.run import Returns
from pushcheck.analysis.models.gopherlua import FIRST_PSEUDO_INDEX
from pushcheck.analysis.models.standard import (
    BUFFER_VIEWS,
    COMPUTING_PACKAGES,
    CONTAINS,
    CUTS,
    FILLS,
    SEARCHES,
    TRIM_SPACE,
)
from pushcheck.analysis.targets import target_of
from pushcheck.go import types
from pushcheck.go.ir import NIL
from pushcheck.go.usage import Passed
from pushcheck.go.uses import Use

DONE = ".done"  # of a context, its channel; and of that, whether it has been received from


def exit_(site: Invocation) -> Returns:
    panics.raise_(site.run, site.call.site, site.state)
    return []


def pure(site: Invocation) -> Returns:
    [value] = unfollowed.answers(site.run, site.call, site.state, site.receiver, site.arguments)
    if site.run.learns and isinstance(value, Answer) and _may_be_foreseen(site):
        value = Answer(site.call, is_blurred=True, echo=value.echo)
    return site.gives(value)


def _may_be_foreseen(site: Invocation) -> bool:
    """Whether the author may know the result, from constants or from what a buffer was given."""
    if site.target.name in BUFFER_VIEWS:
        return site.receiver in site.state.filled
    is_constant = all(isinstance(each, (int, float, bytes)) for each in site.arguments)
    return is_constant and site.target.name.rpartition(".")[0] in COMPUTING_PACKAGES


def harmless(site: Invocation) -> Returns:
    """It may change what it is given, but it knows nothing of Lua."""
    unfollowed.give_away(site.run, site.call, site.state, site.receiver, site.arguments, ())
    if site.run.learns and site.target.name in FILLS:
        _fill(site)
    return pure(site)


def _fill(site: Invocation) -> None:
    """Notes a buffer that is sure to get something."""
    operands = [site.receiver, *site.arguments] if site.call.operand else site.arguments
    buffer, content, *_ = [*map(boxes.unboxed, operands), 0, 0]
    if isinstance(buffer, Pointer):
        buffer = site.state.variables.get(buffer.variable, 0)
    is_sure = not FILLS[site.target.name] or site.state.facts.least(length(content)) > 0
    if is_sure and isinstance(buffer, Symbol):
        site.state.filled |= {buffer}


def size(site: Invocation) -> Returns:
    """A buffer that was filled may have been drained since, so nothing is certain of it."""
    value = site.state.load(site.receiver, SIZE)
    if site.receiver in site.state.filled:
        site.state.blurred = site.state.blurred.union(symbols_in(value))
    return site.gives(value)


def derived(site: Invocation) -> Returns:
    """Like `harmless`, with a result that follows from its arguments in a way that is not known."""
    [(_, [value])] = returns = harmless(site)
    if site.target.name in SEARCHES and isinstance(searched := site.argument(0), Symbol):
        site.state.blurred |= {searched.cell(SEARCHED)}
    if not isinstance(value, Answer):
        return returns
    return site.gives(Answer(site.call, is_blurred=True, echo=value.echo))


def first_error(site: Invocation, errors: list[Value] | None = None) -> Returns:
    """Its result is nil exactly when all of these are."""
    if site.call.spreads:
        return site.gives(blurred())
    ways: Returns = []
    pending = [site.state]
    for error in site.arguments if errors is None else errors:
        failed, pending = conditions.gathered(
            [conditions.truth(site.run, error, s) for s in pending]
        )
        ways += [(state, [error if isinstance(error, Made) else not_nil()]) for state in failed]
    return ways + [(state, [NIL]) for state in pending]


def classify_error(site: Invocation) -> Returns:
    """Nil is of no kind."""
    error = site.argument(0)
    if error is NIL:
        return site.gives(0)
    if not site.run.learns:
        _fill_target(site, site.state)
        return site.gives(Symbol())
    failed, fine = conditions.truth(site.run, error, site.state)
    for state in failed:
        _fill_target(site, state)
    kind = (
        site.arguments[1:]
        if site.call.name != "As"
        else [repr(site.call.argument_type(1)).encode()]
    )
    answer = conditions.ask(error, site.target.name, *kind)
    if isinstance(error, Made) and site.call.name == "As":  # code in sight may know its kind
        for state in failed:
            state.blurred |= {answer}
    returns: Returns = [(state, [0]) for state in fine]
    return returns + [(state, [answer]) for state in failed]


def _fill_target(site: Invocation, state: State) -> None:
    """`As` stores what it finds."""
    if site.call.name == "As" and is_pointer(target := site.argument(1)):
        memory.forget(site.run, target, None, state)


def find_error(site: Invocation) -> Returns:
    """One symbol stands for what it finds and for whether it does, so the two cannot disagree."""
    error = site.argument(0)
    if error is NIL or not isinstance(error, Symbol):
        return site.gives(NIL, 0) if error is NIL else site.gives(blurred(), blurred())
    kind = types.spelling(site.call.type_argument) or site.call
    found = error.cell((QUESTION, site.target.name, kind), lowest=0)
    if not site.run.learns:
        return site.gives(found, found)
    failed, fine = conditions.truth(site.run, error, site.state)
    for state in failed if isinstance(error, Made) else ():  # code in sight may know its kind
        state.blurred |= {found}
    returns: Returns = [(state, [NIL, 0]) for state in fine]
    return returns + [(state, [found, found]) for state in failed]


def value_or_error(site: Invocation) -> Returns:
    """Its first result is nil exactly when its error is not."""
    [(state, [value])] = returns = pure(site)
    if not (site.run.learns and isinstance(value, Answer)):
        return returns
    error, failed = Answer(site.call, beside=value), state.copy()
    for each, present, absent in ((state, value, error), (failed, error, value)):
        each.facts.assume_that(present, "!=", 0)
        each.facts.assume_that(absent, "==", 0)
    return [(each, [value, error]) for each in (state, failed)]


def fail_test(site: Invocation) -> Returns:
    """It returns. But in a test, a path on which that test has failed is of no interest."""
    return exit_(site) if site.call.site.is_in_test else site.gives()


def assert_true(site: Invocation, sign: str = "!=") -> Returns:
    """A path on which a test has already failed is of no interest."""
    site.run.events.append(Examined(site.argument(1)))
    return site.gives(1) if site.state.facts.assume_that(number(site.argument(1)), sign, 0) else []


def assert_other(site: Invocation) -> Returns:
    site.run.events += map(Examined, site.arguments)
    calls = [stack for stack in site.state.stacks.values() if stack.last_call]
    telling = [
        0,
        1,
        NIL,
        *(stack.top for stack in calls),
        *(s.last_call and s.last_call.error for s in calls),
    ]
    if calls and any(each in telling for each in site.arguments):
        site.state.doubt()  # it may rule out this outcome of the call
    return site.gives(1)


def order(site: Invocation) -> Returns:
    result = outcome_of(site.target.name, *site.arguments)
    site.state.facts.assume(result, ((-1, 1),))
    return site.gives(result)


def ask(site: Invocation) -> Returns:
    site.run.events.append(Examined(site.argument(0)))
    return site.gives(conditions.ask(site.argument(0), site.target.name, *site.arguments[1:]))


def is_true(site: Invocation) -> Returns:
    value = site.lua_argument(0)
    site.run.events.append(Examined(site.argument(0)))
    return site.gives(value.cell(TRUTH) if isinstance(value, Symbol) else blurred())


def is_false(site: Invocation) -> Returns:
    [(state, [truth])] = is_true(site)
    holds, fails = conditions.truth(site.run, truth, state)
    return [(each, [answer]) for answer, ends in enumerate((holds, fails)) for each in ends]


def cut(site: Invocation) -> Returns:
    """Its last result is the answer to a test that has a function of its own."""
    test, count = CUTS[site.target.name]
    pieces = [Symbol() for _ in range(count)]
    return site.gives(*pieces, conditions.ask(site.argument(0), test, site.argument(1)))


def _contains(site: Invocation) -> bool | None:
    """Whether its second argument is in its first, if the path has tested that."""
    answer, facts = conditions.ask(site.argument(0), CONTAINS, site.argument(1)), site.state.facts
    return not facts.allows(answer, "==", 0) if facts.get(answer.terms) else None


def search(site: Invocation) -> Returns:
    index = outcome_of(site.target.name, *site.arguments, lowest=-1)
    is_there = _contains(site) if site.run.learns else None
    if is_there is None or site.state.facts.assume_that(index, ">=" if is_there else "<", 0):
        return site.gives(index)
    return []


def split(site: Invocation) -> Returns:
    """Text that is cut at a separator has at least one piece, and no more than are asked for."""
    [(state, [pieces])] = returns = pure(site)
    separator, most = site.argument(1), site.argument(2) if len(site.arguments) > 2 else -1
    if isinstance(separator, bytes) and separator and type(most) is int and most != 0:
        is_there = _contains(site) if site.run.learns and most != 1 else None
        limit = 1 if is_there is False else most if most > 0 else inf
        state.facts.assume(length(pieces), ((2 if is_there else 1, limit),))
    return returns


def words(site: Invocation) -> Returns:
    """A text has a word if anything is left of it without its outer spaces."""
    [(state, [pieces])] = returns = pure(site)
    text = site.argument(0)
    if site.run.learns and isinstance(text, Symbol):
        trimmed: list[Value] = [unfollowed.echo(site.run, name, 0, text) for name in TRIM_SPACE]
        if isinstance(text, Answer) and target_of(text.call).name in TRIM_SPACE:
            trimmed.append(text)
        if any(state.facts.least(length(each)) > 0 for each in trimmed):
            state.facts.assume_that(length(pieces), ">", 0)
    return returns


def iterate_map(site: Invocation) -> Returns:
    """An iterator that is kept gives what its map holds by the time that it runs."""
    map_ = site.argument(0)
    later = Symbol(lowest=0, is_blurred=True)
    size = site.state.load(map_, SIZE) if _is_run_at_once(site) else later
    return site.gives(Made(None, {LENGTH: size, OF_MAP: map_}))


def iterate_pieces(site: Invocation) -> Returns:
    """Of a text. An iterator that is kept may be run twice, and has then used them up."""
    if not _is_run_at_once(site):
        return pure(site)
    drops_blanks = site.call.name == "FieldsSeq"
    [(state, [pieces])] = words(site) if drops_blanks else split(site)
    if not drops_blanks and state.facts.least(number(length(site.argument(0)))) > 0:
        state.facts.assume_that(length(pieces), ">", 0)
    return site.gives(Made(None, {LENGTH: length(pieces), OF_LIST: pieces}))


def _is_run_at_once(site: Invocation) -> bool:
    """Whether the iterator that it gives goes straight to a loop or to a library."""
    role = Use(site.call.site).role
    return role is None or (isinstance(role, Passed) and target_of(role.call).kind == "model")


def context_error(site: Invocation) -> Returns:
    is_done = not site.state.facts.allows(number(part(part(site.receiver, DONE), DONE)), "==", 0)
    return site.gives(not_nil()) if is_done else pure(site)


def type_of(site: Invocation) -> Returns:
    site.run.events.append(Examined(site.receiver))
    is_own_kind = isinstance(site.receiver, Made) and not boxes.lua_type_of(site.receiver)
    return site.gives(Symbol() if is_own_kind else part(site.receiver, TYPE))


EFFECTS: dict[str, Effect] = {
    "exit": exit_,
    "split": split,
    "fail_test": fail_test,
    "context_error": context_error,
    "done": lambda site: site.gives(part(site.receiver, DONE)),
    "unclear": lambda site: site.gives(blurred()),
    "make_error": lambda site: site.gives(Made(None, {})),
    "wrap_error": lambda site: first_error(site, site.arguments[:1]),
    "assert_false": lambda site: assert_true(site, "=="),
    "some_text": lambda site: site.gives(arithmetic.text_of(at_least=1)),
    "count_runes": lambda site: site.gives(arithmetic.runes_in(site.argument(0), site.state)),
    "same_length": lambda site: site.gives(
        Made(None, {LENGTH: length(site.argument(0))}, lowest=0)
    ),
    "iterate_slice": lambda site: site.gives(Made(None, {LENGTH: length(site.argument(0))})),
    "property": lambda site: site.gives(outcome_of(site.target.name, site.receiver)),
    "measure": lambda site: site.gives(outcome_of(site.target.name, site.receiver, lowest=0)),
    "pseudo_index": lambda site: site.gives(FIRST_PSEUDO_INDEX),
    **{
        effect.__name__: effect
        for effect in (
            pure,
            words,
            harmless,
            size,
            derived,
            iterate_map,
            iterate_pieces,
            first_error,
            classify_error,
            find_error,
            value_or_error,
            search,
            cut,
            assert_true,
            assert_other,
            order,
            ask,
            is_true,
            is_false,
            type_of,
        )
    },
}
