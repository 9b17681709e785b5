"""What the text of a Lua script plainly shows of its results."""

_SIGNS = bytes.maketrans(b"_.,{}=+-*/", b" " * 10)
_CLOSERS = (b"end", b"until")


def returns_nothing(script: bytes) -> bool:
    return b"return" not in script


def returns_one_value(script: bytes) -> bool:
    """Whether its only `return` ends it, with a name, a sum or a table. A call may give none."""
    before, keyword, value = script.rstrip().partition(b"return ")
    is_statement = bool(keyword) and not before[-1:].strip() and script.count(b"return") == 1
    is_comment = b"--" in before.rpartition(b"\n")[2] + value
    is_table = value.rfind(b"{") == 0 and value.endswith(b"}")
    if not is_statement or is_comment or b"..." in value or (b"," in value and not is_table):
        return False
    return all(word.isalnum() and word not in _CLOSERS for word in value.translate(_SIGNS).split())
