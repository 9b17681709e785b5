"""Names a function by its declaration, and a literal also by what stands beside it.

The callback in `L.SetField(json, "decode", L.NewFunction(func...))` within `open` is
`open json 'decode'`. Only syntax is read, so baselines can rely on a name from release to release.
"""

from collections.abc import Iterator
from itertools import pairwise

from pushcheck.go import syntax
from pushcheck.go.syntax import Node, children, unwrapped

_STRINGS = ("interpreted_string_literal", "raw_string_literal")


def name_of(function: Node, source: bytes) -> str:
    line = [function]
    while parent := line[-1].parent:
        line.append(parent)
    return _name(line[::-1], source)


def names_in(source: bytes) -> set[str]:
    """Of every function and literal of a file."""
    found, pending = set(), [[syntax.parse(source)]]
    while pending:
        line = pending.pop()
        if line[-1].type in syntax.FUNCTIONS:
            found.add(_name(line, source))
        inner = children(line[-1])
        pending += [[*line, node] for node in inner if source.find(b"func", *node.byte_range) >= 0]
    return found


def _name(line: list[Node], source: bytes) -> str:
    """`line` leads from the root of the file to the function."""
    words: list[str] = []
    for node, inner in pairwise(line[1:]):
        if node.type == "var_spec" and not words:
            words += [_word(name, source) for name in syntax.names(node)]
        words += [_word(label, source) for label in _labels(node, inner)]
    if line[1].type in syntax.FUNCTIONS:
        holder = _declared_name(line[1], source)
        is_bare = len(line) > 2 and not words
        words = [holder, "func"] if is_bare else [holder, *words]
    return " ".join(words)


def _declared_name(declaration: Node, source: bytes) -> str:
    receivers = children(declaration.child_by_field_name("receiver"))
    tokens = (leaf for receiver in receivers for leaf in syntax.leaves(receiver))
    owner = [leaf for leaf in tokens if leaf.type == "type_identifier"][:1]
    return ".".join(_word(node, source) for node in (*owner, *syntax.names(declaration)))


def _labels(node: Node, inner: Node) -> Iterator[Node]:
    """The strings and identifiers of `node` that tell what `inner` is."""
    match node.type:
        case "argument_list" | "keyed_element":
            beside = [other for other in children(node) if other.start_byte < inner.start_byte]
            yield from filter(_is_word, map(_unconverted, beside))
        case "literal_value":  # a struct with a field for the name
            fields = (children(other)[-1] for other in children(node) if children(other))
            yield from (value for value in map(unwrapped, fields) if value.type in _STRINGS)
        case "assignment_statement" | "short_var_declaration":
            targets = syntax.leaves(children(node)[0])
            yield from filter(_is_word, targets)


def _unconverted(node: Node) -> Node:
    """The string in `lua.LString("name")`."""
    node = unwrapped(node)
    arguments = children(node.child_by_field_name("arguments"))
    return arguments[0] if len(arguments) == 1 else node


def _is_word(node: Node) -> bool:
    return node.type in (*_STRINGS, "identifier", "field_identifier", "selector_expression")


def _word(node: Node, source: bytes) -> str:
    text = "".join(source[node.start_byte : node.end_byte].decode(errors="replace").split())
    return f"'{text[1:-1]}'" if node.type in _STRINGS else text
