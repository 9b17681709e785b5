"""What a name refers to, in a function, in its package or in an imported one."""

import re
from collections.abc import Iterator

from pushcheck.files.declarations import code_of
from pushcheck.go.layout import Part
from pushcheck.go.program import File, Import, Libraries, Package
from pushcheck.go.scope import Entity, Foreign, Function, Scope, Type, declared_by, file_scope
from pushcheck.go.syntax import Node, children

PREDECLARED_TYPES = {
    **{f"{sign}int{bits}": "int" for sign in ("", "u") for bits in ("", 8, 16, 32, 64)},
    **dict.fromkeys(["byte", "rune", "uintptr"], "int"),
    **dict.fromkeys(["float32", "float64"], "float"),
    **dict.fromkeys(["complex64", "complex128"], "complex"),
    **dict.fromkeys(["any", "error", "comparable"], "interface"),
    "bool": "bool",
    "string": "string",
}
PREDECLARED = frozenset(PREDECLARED_TYPES) | {
    *("append", "cap", "clear", "close", "complex", "copy", "delete", "imag", "len", "make"),
    *("max", "min", "new", "panic", "print", "println", "real", "recover"),
    *("true", "false", "nil", "iota", "_"),
}
# The grammar takes `v.f[x](y)` for a conversion to a generic type, and so `v` for a package.
NAMES = frozenset(
    {"identifier", "type_identifier", "package_identifier", "true", "false", "nil", "iota"}
)
SELECTORS = frozenset({"selector_expression", "qualified_type"})


def entities(node: Node, scope: Scope) -> tuple[Entity, ...]:
    """What `name` or `package.name` refers to: one, or one for each set of build tags.

    None if it is predeclared, or is no such name.
    """
    kind = node.type
    if kind in NAMES:
        return named(scope.file.text(node), node.start_byte, scope)
    if kind in SELECTORS:
        parts = node.children
        if imported := package_named(parts[0], scope):
            return exported(imported, scope.file.text(parts[-1]))
    return ()


def named(name: str, position: int, scope: Scope) -> tuple[Entity, ...]:
    if local := scope.local(name, position):
        return (local,)
    return scope.file.program.once(_in_file_scope, scope.file, name)


def exported(imported: Import, name: str) -> tuple[Entity, ...]:
    return imported.user.program.once(_exported, imported, name)


def package_named(node: Node, scope: Scope) -> Import | None:
    """The import that the left side of a selector stands for."""
    if node.type not in ("identifier", "package_identifier"):
        return None
    file = scope.file
    name = file.text(node)
    return None if scope.local(name, node.start_byte) else file.program.once(_import, file, name)


def find(file: File, name: str) -> tuple[Entity, ...]:
    """A package-level `name` or `Type.method`, as a file sees it. Its own hides any twin."""
    own = declared_in(file, name)
    return (own,) if own else file.program.once(in_package, file.package, name, file.is_test)


def in_package(package: Package, name: str, with_tests: bool) -> tuple[Entity, ...]:
    if package.program.sifts:
        files = package.declarers(with_tests).get(name.rpartition(".")[2].encode(), [])
    else:
        files = package.files if with_tests else package.sources
    return tuple(entity for file in files if (entity := declared_in(file, name)))


def declarations(file: File) -> dict[str, Entity]:
    return file.program.once(_declared_under, file, file.root)


def declared_in(file: File, name: str) -> Entity | None:
    if file.is_parsed_whole:
        return declarations(file).get(name)
    word = name.rpartition(".")[2].encode()
    owner = name.rpartition(".")[0].encode()
    for start, end in file.layout.functions.get(word, []) + file.layout.others.get(word, []):
        if file.source.find(owner, start, end) >= 0:
            tree = file.tree_at(start)
            if entity := file.program.once(_declared_under, file, tree).get(name):
                return entity
    return None


def methods_named(file: File, name: str) -> list[Function]:
    parts = file.layout.functions.get(name.encode(), [])
    return [each for each in _functions_in(file, parts) if each.name.endswith(f".{name}")]


def methods_of(file: File, owner: str) -> list[Function]:
    word, find = owner.encode(), file.source.find
    if word not in file.source:
        return []
    every = (part for parts in file.layout.functions.values() for part in parts)
    parts = [
        (start, end) for start, end in every if start <= find(word, start, end) < find(b"{", start)
    ]
    return [each for each in _functions_in(file, parts) if each.name.startswith(f"{owner}.")]


def _functions_in(file: File, parts: list[Part]) -> Iterator[Function]:
    """And perhaps others."""
    trees = [file.root] if file.is_parsed_whole else [file.tree_at(start) for start, _ in parts]
    for tree in dict.fromkeys(trees):
        declared = file.program.once(_declared_under, file, tree).values()
        yield from (each for each in declared if isinstance(each, Function))


def _declared_under(file: File, tree: Node) -> dict[str, Entity]:
    found: dict[str, Entity] = {}
    known = file.program.once(_entities_by_start, file)
    for node in children(tree):  # a declaration has the same entities in whichever tree
        if node.start_byte not in known:
            known[node.start_byte] = list(declared_by(node, file_scope(file)))
        found |= {entity.name: entity for entity in known[node.start_byte]}
    return found


def _entities_by_start(_: File) -> dict[int, list[Entity]]:
    return {}


def _in_file_scope(file: File, name: str) -> tuple[Entity, ...]:
    found = find(file, name)
    if found or name in PREDECLARED:
        return _as_modelled(found, file.package, name)
    dotted = [imported for alias, imported in file.imports if alias == "."]
    for imported in dotted:
        if imported.package and (found := _exported(imported, name)):
            return found
    unseen = [_exported(imported, name)[0] for imported in dotted if not imported.package]
    known = [each for each in unseen if isinstance(each, Foreign) and _is_known(file.package, each)]
    return tuple(known or unseen)[:1]


def _exported(imported: Import, name: str) -> tuple[Entity, ...]:
    if package := imported.package:
        return _as_modelled(package.program.once(in_package, package, name, False), package, name)
    program, own = imported.user.program, Foreign(imported.path, name)
    if own.qualified in program.libraries.results:  # what one fork adds, another may lack
        return (own,)
    return (Foreign(program.once(_origin, imported), name),)


def _is_known(user: Package, name: Foreign) -> bool:
    libraries = user.program.libraries
    return name.qualified in libraries.kinds or name.qualified in libraries.results


def _as_modelled(found: tuple[Entity, ...], package: Package, name: str) -> tuple[Entity, ...]:
    """In a fork, what has a model is known by that and not by its code."""
    modelled = Foreign(package.program.libraries.forked, name)
    if not (found and _is_known(package, modelled) and is_fork(package)):
        return found
    first = found[0]
    return (first._replace(origin=modelled.origin) if isinstance(first, Type) else modelled,)


def is_in_fork(function: Function) -> bool:
    return function.file.program.once(is_fork, function.file.package)


def is_fork(package: Package) -> bool:
    """A wrapper may borrow the name of the type, but it embeds the real one."""
    name, method = package.program.libraries.marker
    if not package.program.once(in_package, package, f"{name}.{method}", False):
        return False
    found = package.program.once(in_package, package, name, False)
    if not (found and isinstance(marker := found[0], Type) and marker.node and marker.scope):
        return False
    types = (
        each.child_by_field_name("type") for f in children(marker.node) for each in children(f)
    )
    return not any(
        each and each.type == "qualified_type" and marker.scope.file.text(each).endswith(name)
        for each in (inner for node in types if node for inner in (node, *children(node)))
    )


def _origin(imported: Import) -> str:
    """A package out of sight is a fork if the code that imports it names the library's types."""
    libraries = imported.user.program.libraries
    if known := libraries.origins.get(imported.path):
        return known
    if imported.path.endswith("/gopher-lua"):
        return libraries.forked
    if "." not in imported.path.partition("/")[0] and "lua" not in imported.path:
        return imported.path  # of the standard library
    once = imported.user.program.once
    is_forked = any(
        _import_of_marker(file, qualifier) == imported
        for file in once(_files_with_marker, imported.user)
        for qualifier in once(_qualifiers_of_marker, file)
    )
    return libraries.forked if is_forked else imported.path


def _files_with_marker(package: Package) -> list[File]:
    marker = re.compile(_marker_pattern(package.program.libraries))
    return [file for file in package.files if marker.search(file.source)]


def _marker_pattern(libraries: Libraries) -> bytes:
    prefix = f"{libraries.forked}.L"  # its other types have names that anybody might choose
    telling = [name.removeprefix(prefix) for name in libraries.kinds if name.startswith(prefix)]
    return rb"L(?:%s)\b" % "|".join(telling).encode()


def _qualifiers_of_marker(file: File) -> set[str]:
    code = code_of(file.source) if b"/*" in file.source else file.source
    found: set[str] = set()
    known: tuple[bytes, ...] = ()
    for use in re.finditer(_marker_pattern(file.program.libraries), code):
        if code.endswith(known, 0, use.start()):  # most uses are alike
            continue
        line = code[code.rfind(b"\n", 0, use.start()) + 1 : use.start()]
        before = re.search(rb"(?:(\w++)\s*+\.\s*+|[^\w.]|^)$", line[-80:])
        if before and b"//" not in line and line.count(b'"') % 2 == 0:
            found.add((before[1] or b"").decode())
            known += tuple(sign + before[0] for sign in (b" ", b"*", b"(")) if before[1] else ()
    return found


def _import_of_marker(file: File, qualifier: str) -> Import | None:
    if qualifier:
        return file.program.once(_import, file, qualifier)
    dotted = [imported for alias, imported in file.imports if alias == "."]
    return max(dotted, key=lambda imported: "lua" in imported.path.lower(), default=None)


def _import(file: File, name: str) -> Import | None:
    for alias, imported in file.imports:
        if name == (alias or _last_name(imported.path)):
            return imported
    # A package may be named unlike its folder, as `gopher-lua` is `lua`.
    unnamed = [imported for alias, imported in file.imports if not alias]
    alike = [i for i in unnamed if name in _last_name(i.path).replace(".", "-").split("-")]
    if declared_in(file, name) if alike else find(file, name):
        return None
    named = (i for i in unnamed if (package := i.package) and package.name == name)
    if imported_ := next(named, None) or next(iter(alike), None):
        return imported_
    if any(alias == "." for alias, _ in file.imports) and name[0].isupper():
        return None
    return Import(next((i.path for i in unnamed if name in i.path.lower()), name), file.package)


def _last_name(import_path: str) -> str:
    *_, last = parts = import_path.split("/")
    is_version = last[:1] == "v" and last[1:].isdigit() and len(parts) > 1
    return parts[-2] if is_version else last
