"""The values of literals, as the Go specification gives them."""

import pytest

from pushcheck.go.literals import value_of

VALUES = {
    "int_literal": {
        "0": 0,
        "1_000": 1000,
        "0755": 493,
        "0_755": 493,
        "0o17": 15,
        "0O17": 15,
        "00": 0,
        "0x_Ff": 255,
        "0X1e": 30,
        "0b101": 5,
        "18446744073709551616": 2**64,
        "089": None,
    },
    "float_literal": {
        "1.": 1.0,
        ".5": 0.5,
        "01.5": 1.5,
        "1_0e-1": 1.0,
        "1E3": 1000.0,
        "0x1p-2": 0.25,
        "0X_1.8P1": 3.0,
        "0x1p99999": None,
    },
    "rune_literal": {
        "'a'": 97,
        "'é'": 0xE9,
        "'世'": 0x4E16,
        r"'\n'": 10,
        r"'\''": 39,
        r"'\\'": 92,
        r"'\377'": 255,
        r"'\xff'": 255,
        r"'\u00ff'": 255,
        r"'\U0001F600'": 0x1F600,
        "''": None,
        "'ab'": None,
        r"'\400'": None,
        r"'\ud800'": None,
        r"'\U00110000'": None,
    },
    "interpreted_string_literal": {
        '""': b"",
        '"é"': b"\xc3\xa9",
        r'"\u00e9"': b"\xc3\xa9",
        r'"\xe9"': b"\xe9",
        r'"\a\b\f\n\r\t\v"': b"\a\b\f\n\r\t\v",
        r'"\""': b'"',
        r'"\\n"': b"\\n",
        r'"\1011"': b"A1",
        r'"\x411"': b"A1",
        r'"\xzz"': None,
    },
    "raw_string_literal": {"``": b"", r"`\n`": b"\\n", "`a\r\nb`": b"a\nb"},
    "imaginary_literal": {"2i": None},
}


@pytest.mark.parametrize(
    ("kind", "text"), [(kind, text) for kind, values in VALUES.items() for text in values]
)
def test_value(kind, text):
    value, expected = value_of(kind, text.encode()), VALUES[kind][text]
    assert (value, type(value)) == (expected, type(expected))
