"""The methods of a type, and those that a call through an interface may reach."""

from collections.abc import Iterator

from pushcheck.go import inference, names, types
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function, Type


def implementations(call: Call) -> tuple[Function, ...]:
    """Every method of the repository that a call through an interface may reach."""
    wanted = types.interface_method(call.member.owner, call.name) if call.member else None
    program = call.site.scope.file.program
    return tuple(
        method
        for file in (program.once(program.files_with, call.name.encode()) if wanted else ())
        if call.site.is_in_test or not file.is_test
        for method in names.methods_named(file, call.name)
        if method.body and signature(types.of_function(method)) == signature(wanted)
    )


def methods_in(owner: Type) -> Iterator[Function]:
    assert owner.scope
    for file in owner.scope.file.package.files:
        yield from names.methods_of(file, owner.name)


def signature(function: Type | None) -> list[list[str]]:
    """Enough of the type of each parameter and result to tell most functions apart."""
    lists = (types.signature(function, part) or [] for part in ("parameters", "result"))
    found = [list(map(inference.of_variable, variables)) for variables in lists]
    return [[_likeness(of) for of in each] for each in found]


def _likeness(of: Type | None) -> str:
    return "interface" if of and of.name == "any" else (of and of.name) or types.kind_of(of)
