"""The values of Go's basic literals."""

import re

_ESCAPE = re.compile(rb"(?s)\\(?:x(..)|([0-7]{3})|u(.{4})|U(.{8})|(.))")
_CONTROLS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))


def value_of(kind: str, text: bytes) -> int | float | bytes | None:
    """None for one that Go would reject, or that is imaginary."""
    try:
        match kind:
            case "int_literal":
                digits = text.replace(b"_", b"")
                return int(digits, 8 if digits[:1] == b"0" and digits.isdigit() else 0)
            case "interpreted_string_literal":
                return _ESCAPE.sub(_unescaped, text[1:-1]) if b"\\" in text else text[1:-1]
            case "raw_string_literal":
                return text[1:-1].replace(b"\r", b"")
            case "rune_literal":
                rune = _ESCAPE.sub(_unescaped, text[1:-1])
                return rune[0] if len(rune) == 1 else ord(rune.decode())
            case "float_literal":
                written = text.replace(b"_", b"").decode()
                return float.fromhex(written) if "x" in written.lower() else float(written)
    except ValueError, TypeError, OverflowError:
        pass
    return None


def has_fixed_text(layout: bytes) -> bool:
    """Whether a format of package fmt has more than verbs."""
    return bool(re.sub(rb"%\W*\w", b"", layout))


def _unescaped(escape: re.Match[bytes]) -> bytes:
    hexadecimal, octal, short, long, letter = escape.groups()
    if letter:
        return bytes([_CONTROLS.get(letter[0], letter[0])])
    if hexadecimal or octal:
        return bytes([int(hexadecimal, 16) if hexadecimal else int(octal, 8)])
    return chr(int(short or long, 16)).encode()
