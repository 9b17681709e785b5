"""Edits to statements, which keep the indentation and the line ends of the file."""

from pushcheck.go import syntax
from pushcheck.go.scope import Function, Site
from pushcheck.model import Edit


def before(statement: Site, *lines: str) -> Edit:
    span, separator = statement.span, _separator(statement)
    return Edit(span._replace(end=span.start), "".join(line + separator for line in lines))


def after(statement: Site, *lines: str) -> Edit:
    """A comment at the end of the statement's line stays there."""
    span, source = statement.span, statement.scope.file.source
    rest = _rest_of_line(source, span.end)
    is_last = not rest.strip() or rest.lstrip().startswith(b"//")
    end = span.end + len(rest) * is_last
    separator = _separator(statement) if is_last else "; "
    return Edit(span._replace(start=end, end=end), "".join(separator + line for line in lines))


def removal(statement: Site) -> Edit:
    """With its line, if it has that to itself."""
    span, source = statement.span, statement.scope.file.source
    start, rest = source.rfind(b"\n", 0, span.start) + 1, _rest_of_line(source, span.end)
    if not (source[start : span.start] + rest).strip():
        return Edit(span._replace(start=start, end=source.find(b"\n", span.end) + 1), "")
    return Edit(span._replace(end=span.end + len(rest) - len(rest.lstrip(b" \t;"))), "")


def statement_of(call: Site) -> Site | None:
    """The statement that is this call and nothing else, if it stands in a block."""
    node = call.node.parent
    if node and node.type == "expression_statement" and node.parent:
        return Site(node, call.scope) if node.parent.type == "statement_list" else None
    return None


def lua_nil(callback: Function) -> str | None:
    """`LNil`, with the qualifier that the file has for it."""
    written = callback.parameters[0].type_node if len(callback.parameters) == 1 else None
    words = [callback.file.text(leaf) for leaf in syntax.leaves(written)] if written else []
    return "".join([*words[1:-1], "LNil"]) if words[-1:] == ["LState"] else None


def _rest_of_line(source: bytes, start: int) -> bytes:
    end = source.find(b"\n", start)
    return source[start : end if end >= 0 else None].removesuffix(b"\r")


def _separator(statement: Site) -> str:
    source, start = statement.scope.file.source, statement.node.start_byte
    line_start = source.rfind(b"\n", 0, start) + 1
    indent = source[line_start:start]
    if indent.strip():
        return "; "
    return ("\r\n" if source.endswith(b"\r\n", 0, line_start) else "\n") + indent.decode()
