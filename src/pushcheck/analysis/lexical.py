"""Quick questions to the text of a function, which spare lowering and running most code.

A wrong yes only costs time, so the patterns err that way.
"""

import re
from functools import cache

from pushcheck.go import syntax, types
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.go.syntax import NAME, whole_word

_CALL = rb"G?PCall\b|CallByParam|Call\([^,;\n]+,"
_CHUNK = rb"Do(?:String|File)\b"
_POP = rb"Pop\s*\((?!\))"
_READ_FROM_TOP = rb"(?:Get|To\w+|Check\w+)\s*\(\s*-"
_ASSIGNMENT = rb"(?:\s*,\s*[\w.\x80-\xff]+)*\s*(?:[-+*/|&]?=(?!=)|\+\+|--)"
_NAME_BYTES = bytes(b for b in range(256) if b > 127 or chr(b).isalnum() or chr(b) == "_")

pattern = cache(re.compile)


def _has(expression: bytes, function: Function) -> bool:
    return pattern(expression).search(function.source) is not None


def own_source(function: Function) -> bytes:
    """Its text, less the bodies of the callbacks in it, which do not run when it does."""
    source, start, pieces = function.file.code, function.start, []
    for found in pattern(rb"func\([^()]*LState[^()]*\) \(?\w* ?int\)? \{").finditer(
        source, start + 1, function.end
    ):
        brace = found.start() >= start and function.node.descendant_for_byte_range(
            found.end() - 1, found.end()
        )
        if brace and brace.parent and brace.parent.type == "block":
            pieces.append(source[start : found.end()])
            start = brace.parent.end_byte
    return (
        syntax.tidy(b"\n".join([*pieces, source[start : function.end]]))
        if pieces
        else function.source
    )


def moves_a_stack(function: Function) -> bool:
    return _has(rb"\.(?:Push|SetTop|RaiseError|XMoveTo|%s|%s|%s)" % (_POP, _CALL, _CHUNK), function)


def calls_lua(source: bytes) -> bool:
    return pattern(rb"\.(?:%s|%s)" % (_CALL, _CHUNK)).search(source) is not None


def takes_from_top(source: bytes) -> bool:
    """In any layout."""
    return pattern(rb"\.\s*+(?:%s|%s)" % (_POP, _READ_FROM_TOP)).search(source) is not None


def handles_results(source: bytes) -> bool:
    """Running a script is not enough: what it may return counts only where something reads it."""
    if pattern(rb"\.(?:%s|%s|%s)" % (_CALL, _POP, _READ_FROM_TOP)).search(source):
        return True
    return b".Do" in source and bool(
        pattern(rb"\.(?:GetTop\(|(?:Get|To[A-Z]\w+)\(\d)").search(source)
    )


def may_push_nil(source: bytes) -> bool:
    """Whether it passes on nil, or an LValue that may be unset."""
    if b"LValue" not in source:
        return b"Push(nil)" in source
    declared = pattern(rb"var\b(\([^)]*|[^=\[\n]*)LValue\b").findall(source)
    cleared = [line.partition(b"=")[0] for line in source.splitlines() if line.endswith(b" = nil")]
    unset = pattern(NAME + b"+").findall(b" ".join(declared + cleared))
    is_pushed = any(b"Push(%s)" % name in source for name in (b"nil", *unset))
    return is_pushed or (bool(declared) and not passed_names(source).isdisjoint(unset))


def uses_vm_internals(function: Function) -> bool:
    """Only a copy of the VM can move a stack without its API."""
    return _has(rb"\.reg\.(?:SetTop|Push|Pop|Insert|top\s*[-+=][^=])", function)


def pushes(function: Function) -> bool:
    return b".Push(" in function.source


def has_pushing_literal(function: Function) -> bool:
    """One that is given no state, so that it pushes on that of the function around it."""
    body = function.source.partition(b" {")[2]
    found = pattern(rb"func\((?![^()]*LState)[^()]*\)[^{\n]*\{").search(body)
    return found is not None and b".Push(" in body[found.end() :]


def recovers(function: Function) -> bool:
    return b"recover()" in function.source


def words(function: Function) -> set[bytes]:
    return set(pattern(NAME + b"+").findall(function.source))


def name_before(source: bytes, end: int) -> bytes:
    """Patterns that start with a literal are many times faster than those that start with this."""
    text = source[max(end - 80, 0) : end].rstrip()
    return text[len(text.rstrip(_NAME_BYTES)) :]


def called_names(source: bytes) -> set[bytes]:
    return set(pattern(rb"(?<!%s)(%s++)\(" % (NAME, NAME)).findall(source))


def passed_names(source: bytes) -> set[bytes]:
    """The names that stand alone as an argument, or as a value in a literal."""
    return set(pattern(rb"[(,:{]\s*&?(%s+)\s*(?=[,)}])" % NAME).findall(source))


def hands_on(function: Function, variable: Variable) -> bool:
    """Whether it uses a variable otherwise than to get at a field."""
    return _has(rb"(?<!\.)%s(?!\.%s++(?!\())" % (whole_word(variable.name), NAME), function)


def only_dereferences(function: Function, pointer: Variable) -> bool:
    """Whether every mention of a parameter, after its declaration, is `*p`."""
    mentions = pattern(rb"(\*?)" + whole_word(pointer.name)).findall(function.source)
    return all(mentions[1:])


def is_dropped_on_error(read: Site) -> bool:
    """Whether it is `v := READ`, and a test of an error comes next that leaves without using v."""
    statement = read.node.parent and read.node.parent.parent
    targets = statement and statement.child_by_field_name("left")
    if not (statement and targets):
        return False
    test = pattern(rb"\s*if\s+%s+\s*!=\s*nil\s*\{([^{}]*\b(?:return|continue)\b[^{}]*)\}" % NAME)
    following = test.match(read.scope.file.code, statement.end_byte)
    names = {read.scope.file.text(target).encode() for target in syntax.children(targets)}
    return bool(following and names.isdisjoint(pattern(NAME + b"+").findall(following[1])))


def checked_arguments(function: Function) -> int:
    return max(map(int, re.findall(rb"\.Check\w+\((\d{1,3})\b", function.source)), default=0)


def assigned_names(source: bytes) -> set[str]:
    """The names that this code may assign to, and some more."""
    targets = b" ".join(pattern(rb"(?<!%s)%s++%s" % (NAME, NAME, _ASSIGNMENT)).findall(source))
    return {name.decode(errors="replace") for name in pattern(NAME + b"+").findall(targets)}


def is_reassigned(variable: Variable) -> bool:
    """Whether anything but its declaration may give it a value."""
    function, file = variable.scope.function, variable.scope.file
    name, word = re.escape(variable.name.encode()), whole_word(variable.name)
    assignment = rb"%s(?<!\.%s)%s|&%s" % (word, name, _ASSIGNMENT, word)
    if function:
        return bool(re.search(assignment, file.code[variable.start : function.end]))
    sources = [each.code for each in file.package.files if variable.name.encode() in each.code]
    return sum(len(re.findall(assignment, source)) for source in sources) > (not variable.type_node)


def reaches_state(function: Function, field: str, depth: int = 2) -> bool:
    """Whether it, or a method that it calls on its receiver, may use the state in a field."""
    if moves_a_stack(function) or b"." + field.encode() in function.source:
        return True
    receiver = function.receiver
    owner = types.type_of_variable(receiver) if receiver and depth else None
    if not (receiver and owner):
        return False
    called = re.findall(rb"%s\.(%s+)\(" % (whole_word(receiver.name), NAME), function.source)
    return any(
        reaches_state(method, field, depth - 1)
        for name in dict.fromkeys(called)
        for method in types.methods_of(owner, name.decode())
    )


def declared_counts(function: Function) -> tuple[int, ...] | None:
    """From `//pushcheck:returns 1|2`, on the line of `func` or in the comment right above it."""
    source = function.file.source
    start, end = source.rfind(b"\n", 0, function.start), source.find(b"\n", function.start)
    while start > 0:
        above = source.rfind(b"\n", 0, start)
        if not source[above + 1 : start].lstrip().startswith(b"//"):
            break
        start = above
    text = source[start + 1 : end if end > 0 else None]
    found = b"pushcheck:returns" in text and re.search(rb"pushcheck:returns\s+(\d[\d|, ]*)", text)
    return tuple(sorted({int(n) for n in re.findall(rb"\d{1,9}", found[1])})) if found else None
