"""Cut programs down for as long as the VM and pushcheck say the same of them."""

import re

import tree_sitter_go
from tree_sitter import Language, Parser

from .draft import indent

PARSER = Parser(Language(tree_sitter_go.language()))
CLAUSES = ("expression_case", "type_case", "communication_case")
LONGEST_CUT = 3  # statements in a row
NAME = r"\b[a-z]+\d+(?:[A-Z]\w+)?\b"  # as Draft.local and Draft.declared make them


def shrink(trials, try_programs):
    """`try_programs` gives a Trial for each program that compiles. A round is one such batch."""
    smallest, active = list(trials), range(len(trials))
    while active:
        origins = {}
        for index in active:
            program = smallest[index].program
            for text in simplifications(program.declarations):
                origins[renamed(program._replace(declarations=text), len(origins))] = index, text
        active = set()
        for trial in try_programs(list(origins)):
            index, text = origins[trial.program]
            best = smallest[index]
            if trial.kind == best.kind and len(text) < len(best.program.declarations):
                smallest[index] = best._replace(program=best.program._replace(declarations=text))
                active.add(index)
    return try_programs([trial.program for trial in smallest])


def renamed(program, serial):
    """All that a program declares ends in its number, so a new ending keeps it apart in a batch."""
    ending = re.search(r"[A-Z][a-z]+\d+$", program.name)[0]
    fields = ("name", "declarations", "entry")
    return program._replace(
        **{field: getattr(program, field).replace(ending, f"{ending}v{serial}") for field in fields}
    )


def simplifications(text):
    """Shorter programs. Many will not compile, and most will behave differently."""
    found = set()
    for start, end, replacement in cuts(PARSER.parse(text.encode()).root_node):
        before, after = text[:start] + replacement, text[end:]
        lost_pushes = min(text[start:end].count("Push") + 1, 3) if not replacement else 0
        found.update(tidied(before + lowered(after, by)) for by in range(lost_pushes + 1))
    return sorted(shorter for shorter in found if len(shorter) < len(text))


def cuts(node):
    """Ranges to replace: statements by nothing, or by the statements inside them."""
    children = node.named_children
    for index, child in enumerate(children):
        if node.type in ("statement_list", "source_file") or child.type in CLAUSES:
            for last in children[index : index + LONGEST_CUT]:
                if last.type != "default_case":  # without it a select would block
                    yield child.start_byte, last.end_byte, ""
        if node.type == "statement_list":
            for body in bodies(child):
                yield child.start_byte, child.end_byte, body.text.decode()
        yield from cuts(child)


def bodies(node):
    for child in node.named_children:
        yield from [child] if child.type == "statement_list" else bodies(child)


def lowered(text, by):
    """With the counts reduced up to the end of the function, to go with pushes that were cut."""
    function, brace, rest = text.partition("\n}\n")
    count = r"(?m)(?<=return )\d+$|(?<= \+ )\d+$"
    return re.sub(count, lambda n: str(max(int(n[0]) - by, 0)), function) + brace + rest


def tidied(text):
    """Without the names that a cut left undeclared or unused."""
    while True:
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        before = text = indent(lines)
        names = re.findall(rf'(?<!"){NAME}', text)
        for name in dict.fromkeys(names):
            if names.count(name) == 1:
                text = re.sub(rf"(?ms)^func (\(.*?\) )?{name}\b.*?^\}}$", "", text)
                text = re.sub(
                    rf"(?m)^\s*((var|const|type) {name} .*|{name}:|{name} := .*[^{{])$", "", text
                )
            if not re.search(rf"\b{name}(, \w+)? :=|(var|const|func) {name}\b", text):
                term = rf"(2\*)?len\({name}\)|{name}"
                text = re.sub(
                    rf"(?m)(?<=return )({term})( \+ |$)", lambda m: "0" * (not m[3]), text
                )
        if text == before:
            return text
