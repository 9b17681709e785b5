"""The page of each rule: one Markdown file that feeds --explain, SARIF help and the manual."""

import os
from collections.abc import Callable
from typing import NamedTuple


class Page(NamedTuple):
    """A title, a summary, then sections, the first of which is the harm."""

    markdown: str

    @property
    def summary(self) -> str:
        return self._paragraph(1)

    @property
    def harm(self) -> str:
        return self._paragraph(3)

    def plain(self, heading: Callable[[str], str] = str) -> str:
        """The page without its title, with code indented rather than fenced."""
        lines, in_code = [], False
        for line in self.markdown.splitlines()[2:]:
            if line.startswith("```"):
                in_code = not in_code
            elif in_code:
                lines.append(f"\t{line}".expandtabs(4).rstrip())
            elif line.startswith("## "):
                lines.append(heading(f"{line.removeprefix('## ')}:"))
            else:
                lines.append(line)
        return "\n".join(lines) + "\n"

    def _paragraph(self, index: int) -> str:
        return " ".join(self.markdown.split("\n\n")[index].split())


def page(rule: str) -> Page:
    path = os.path.join(os.path.dirname(__file__), f"{rule.replace('-', '_')}.md")
    with open(path, encoding="utf-8") as file:
        return Page(file.read())
