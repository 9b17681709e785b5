"""Changes to Go source that mean nothing. Each token keeps its identity through them."""

import re
from itertools import pairwise
from typing import NamedTuple

TOKEN = re.compile(
    r"""(\s*)(//.*|/\*(?s:.*?)\*/|`[^`]*`|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*|\w+|\S)"""
)
RESERVED = """_ any append bool break byte cap case chan clear close comparable complex complex128
complex64 const continue copy default defer delete else error fallthrough false float32 float64 for
func go goto if imag import init int int16 int32 int64 int8 interface iota len main make map max min
new nil package panic print println range real recover return rune select string struct switch true
type uint uint16 uint32 uint64 uint8 uintptr var"""
DEPTHS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Token(NamedTuple):
    gap: str
    text: str
    origin: str  # its file and line before any change, its place in the file, and its text


class GoFile(NamedTuple):
    head: list[Token]  # up to the last import
    declarations: list[list[Token]]  # each with the comments above it

    @classmethod
    def parse(cls, name, source):
        groups, depth, line, ended = [[]], 0, 1, False
        for index, (gap, text) in enumerate(TOKEN.findall(source)):
            if "\n" in gap and ended:
                groups.append([])
                ended = False
            line += gap.count("\n")
            groups[-1].append(Token(gap, text, f"{name}:{line} token {index} {text}"))
            line += text.count("\n")
            depth += DEPTHS.get(text, 0)
            if not is_comment(text):
                ended = depth == 0 and text not in "=,+-*/|&."
        heads = [group for group in groups if {"package", "import"} & {t.text for t in group}]
        return cls([token for group in heads for token in group], groups[len(heads) :])

    def tokens(self):
        return [token for group in (self.head, *self.declarations) for token in group]

    def each_group(self, change):
        return GoFile(change(self.head), list(map(change, self.declarations)))

    def render(self):
        """The bytes, and for each byte the origin of the token that it is in or ahead of."""
        pieces = [((gap + text).encode(), origin) for gap, text, origin in self.tokens()]
        origins = [origin for piece, origin in pieces for _ in piece]
        return b"".join(piece for piece, _ in pieces) + b"\n", origins


def is_comment(text):
    return text.startswith(("//", "/*"))


def rename(files, rng):
    """Gives a meaningless name to L and to all that is not exported or the name of a package."""
    kept = set(RESERVED.split())
    words = set()
    for file in files.values():
        kept.update(re.findall(r"\w+", " ".join(t.text for t in file.head if t.text[:2] != "//")))
        words.update(t.text for t in file.tokens() if re.fullmatch(r"[a-z]\w*|L", t.text))
    old = sorted(words - kept)
    rng.shuffle(old)
    new = {name: f"{rng.choice('Ж' if name == 'L' else 'vé名')}{n}" for n, name in enumerate(old)}

    def change(tokens):
        return [token._replace(text=new.get(token.text, token.text)) for token in tokens]

    return {name: file.each_group(change) for name, file in files.items()}


def with_gaps(files, new_gap):
    """`new_gap` takes the text of the token before a gap, the gap, and the text after it."""

    def change(tokens):
        changed = tokens[:1]
        for before, token in pairwise(tokens):
            if not is_comment(before.text) and not is_comment(token.text):  # a directive stays put
                token = token._replace(gap=new_gap(before.text, token.gap, token.text))
            changed.append(token)
        return changed

    return {name: file.each_group(change) for name, file in files.items()}


def reformat(files, rng):
    """Code that gofmt never saw."""

    def new_gap(before, gap, after):
        if "\n" in gap:
            return rng.choice(("\n", "\n\n", "\n    ", " \n\t"))
        if before in "(,{" and rng.random() < 0.2:
            return "\n"
        if before in "()," or after in "(),":
            return rng.choice(("", "", " "))
        return gap and rng.choice((" ", "  ", "\t"))

    return with_gaps(files, new_gap)


def comment(files, rng):
    """Comments that look like code, at the ends of lines and beside arguments."""

    def new_gap(before, gap, after):
        if rng.random() < 0.7:
            return gap
        if "\n" in gap:
            return rng.choice((" // L.Pop(1)", " // }", "\n/*\nfunc f() {\n\treturn 1\n*/")) + gap
        return " /* n) */ " if before in "(," or after in ")," else gap

    return with_gaps(files, new_gap)


def crlf(files, _):
    def change(tokens):
        return [token._replace(gap=token.gap.replace("\n", "\r\n")) for token in tokens]

    return {name: file.each_group(change) for name, file in files.items()}


def reorder(files, rng):
    return {
        name: file._replace(declarations=rng.sample(file.declarations, len(file.declarations)))
        for name, file in files.items()
    }


def move(files, rng):
    """Deals the declarations of each file between it and a new file of its package."""
    dealt = {}
    for name, file in files.items():
        other = re.sub(r"[^/]+$", rf"{rng.choice('az')}moved-\g<0>", name)
        dealt[name], dealt[other] = GoFile(file.head, []), GoFile(file.head, [])
        for declaration in file.declarations:
            dealt[rng.choice((name, other))].declarations.append(declaration)
    return dealt


def all_at_once(files, rng):
    for rewrite in (rename, reorder, move, reformat, comment, crlf):
        files = rewrite(files, rng)
    return files


REWRITES = (rename, reformat, comment, reorder, move, all_at_once)
