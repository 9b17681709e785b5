"""Goes through lowered code in source order. The bodies of literals are left out."""

from collections.abc import Iterator

from pushcheck.go.ir import (
    Assign,
    Block,
    Branch,
    Call,
    Comparison,
    Defer,
    Expression,
    Go,
    Loop,
    Operation,
    Return,
    Statement,
)


def statements(block: Block) -> Iterator[Statement]:
    for statement in block:
        yield statement
        if isinstance(statement, Loop):
            yield from statements(statement.body)
        elif isinstance(statement, Branch):
            for arm in statement.arms:
                yield from statements(arm.body)


def branches(block: Block) -> Iterator[Branch]:
    return (each for each in statements(block) if isinstance(each, Branch))


def loops(block: Block) -> Iterator[Loop]:
    return (each for each in statements(block) if isinstance(each, Loop))


def expressions(block: Block) -> Iterator[Expression]:
    for statement in statements(block):
        match statement:
            case Assign(targets, values):
                yield from parts(*targets, *values)
            case Return(values):
                yield from parts(*values)
            case Branch(arms):
                yield from parts(*(arm.condition for arm in arms))
            case Loop(inner) | Defer(inner) | Go(inner):
                yield from parts(inner)


def parts(*wholes: Expression) -> Iterator[Expression]:
    """Each of these, and everything in it."""
    for whole in wholes:
        yield whole
        if isinstance(whole, Operation):
            yield from parts(*whole.operands)
        elif isinstance(whole, Comparison):
            yield from parts(whole.left, whole.right)
        elif isinstance(whole, Call):
            yield from parts(whole.callee, *whole.arguments)


def unconverted(value: Expression) -> Expression:
    while isinstance(value, Operation) and value.operator in ("convert", "box"):
        value = value.operands[0]
    return value
