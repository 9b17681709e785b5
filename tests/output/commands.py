"""Reads workflow commands out of a log, by the GitHub runner's rules."""

import re
from typing import NamedTuple

IN_MESSAGE = {"%0D": "\r", "%0A": "\n", "%25": "%"}
IN_PROPERTY = {"%3A": ":", "%2C": ",", **IN_MESSAGE}


class Command(NamedTuple):
    name: str
    properties: dict[str, str]
    message: str


def commands_in(log):
    found = []
    for line in re.split("[\r\n]", log):
        if match := re.fullmatch(r"\s*::([\w-]+)(?: (.*?))?::(.*)", line):
            pairs = (pair.split("=", 1) for pair in (match[2] or "").split(",") if pair)
            properties = {key: _unescaped(value, IN_PROPERTY) for key, value in pairs}
            found.append(Command(match[1], properties, _unescaped(match[3], IN_MESSAGE)))
        elif match := re.search(r"##\[([\w-]+).*?](.*)", line):
            found.append(Command(match[1], {}, match[2]))
    return found


def _unescaped(text, escapes):
    return re.sub("|".join(escapes), lambda escape: escapes[escape[0]], text)
