"""What the labels of a switch show about its subject."""

from pushcheck.go import inference, names, types
from pushcheck.go.ir import Switch
from pushcheck.go.scope import Entity, Foreign, Type, Variable

_OF_JSON = {"nil", "bool", "float", "string", "slice", "map"}


def names_every_constant(switch: Switch) -> bool:
    """Whether the cases list every constant that a package in sight declares with their type."""
    named = [next(iter(names.entities(*label)), None) for label in switch.labels]
    first = named[0] if named else None
    if not (isinstance(first, Variable) and first.kind == "constant"):
        return False
    of = inference.of_variable(first)
    if not (of and of.scope and of.name):
        return False
    return all(each in named for each in of.scope.file.program.once(_constants_of, of))


def _constants_of(of: Type) -> list[Entity]:
    assert of.scope
    files = (file for file in of.scope.file.package.files if of.name.encode() in file.source)
    tables = [of.scope.names] if of.scope.function else map(names.declarations, files)
    return [
        each
        for table in tables
        for each in table.values()
        if isinstance(each, Variable) and each.kind == "constant" and each.name != "_"
        if inference.of_variable(each) == of
    ]


def foreign_labels(switch: Switch) -> list[Foreign]:
    found = (entity for label in switch.labels for entity in names.entities(*label))
    return [entity for entity in found if isinstance(entity, Foreign)]


def covers_json(switch: Switch) -> bool:
    """Whether a type switch has a case for each type that encoding/json gives."""
    kinds = {types.kind_of(types.written(*label)) or label.text for label in switch.labels}
    return kinds >= _OF_JSON
