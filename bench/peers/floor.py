"""The least that a Python checker on tree-sitter does: start, read, parse what names LState."""

import os
import sys

import tree_sitter_go
from tree_sitter import Language, Parser

parser = Parser(Language(tree_sitter_go.language()))
target = sys.argv[1]
walk = os.walk(target) if os.path.isdir(target) else [(".", [], [target])]
for folder, subfolders, names in walk:
    subfolders[:] = [s for s in subfolders if s not in ("vendor", "testdata") and s[0] not in "._"]
    for name in names:
        if name.endswith(".go"):
            with open(os.path.join(folder, name), "rb") as file:
                source = file.read()
            if b"LState" in source:
                parser.parse(source)
