"""Writes docs/rules.md and docs/rules/ from the pages in src/pushcheck/rules/."""

from pathlib import Path

from pushcheck.rules import docs
from pushcheck.rules.catalog import RULES

MARK = "<!-- Written by scripts/write-rule-docs.py from src/pushcheck/rules/*.md. -->\n\n"
INDEX = """\
# Rules

`pushcheck --explain RULE` prints a rule's page. By default, errors and warnings fail a run.
A rule marked *off* runs only when selected: `--select default,undecided`.

| Rule | Level | Reported when |
|---|---|---|
"""


def manual():
    """The text of each file, by its path below docs/."""
    files = {"rules.md": MARK + INDEX}
    for name, rule in RULES.items():
        page = docs.page(name)
        level = rule.level if rule.default else f"{rule.level}, *off*"
        files["rules.md"] += f"| [`{name}`](rules/{name}.md) | {level} | {page.summary} |\n"
        footer = f"\n---\n\nLevel: {level}. [All rules](../rules.md)\n"
        files[f"rules/{name}.md"] = MARK + page.markdown + footer
    return files


if __name__ == "__main__":
    folder = Path(__file__).resolve().parent.parent / "docs"
    (folder / "rules").mkdir(parents=True, exist_ok=True)
    for name, text in manual().items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
