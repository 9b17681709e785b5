"""Small states and stacks. The domain only compares calls and sites, so names stand in for them."""

from pushcheck.analysis.domain.stack import Act, Slots
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.values import split
from pushcheck.go.scope import Variable

L = Symbol("L")


def act(name):
    return Act(name, name)


def push(name, size=1, **details):
    return Slots(size, "push", act(name), **details)


def variable(name):
    return Variable(name, scope=None)


def state(variables=(), pushes=()):
    """With these pushes, one slot each, on the stack of L."""
    made = State()
    made.variables.update(variables)
    if pushes:
        made.stacks[L] = made.stack(L).pushed(*map(push, pushes))
    return made


def evaluated(number, point):
    terms, constant = split(number)
    return constant + sum(factor * point[symbol] for symbol, factor in terms)
