"""docs/limits.md agrees with the code."""

import re
from typing import get_args

import pytest

from pushcheck.analysis.assumptions import ASSUMPTIONS
from pushcheck.analysis.interpreter.run import MOST_PATHS, PLAIN
from pushcheck.go.errors import MOST_NESTING
from pushcheck.model import CallerVerdict, Verdict
from tests.output.validators import CHECKOUT


def rows(heading):
    page = (CHECKOUT / "docs/limits.md").read_text("utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"(?m)^\| (.+?) \| (.+?) \|(?!\n\|-)", section)


def test_the_page_lists_each_assumption_and_no_other():
    listed = [re.sub(r"\*[XN]\*", "{}", words) for words, _ in rows("Assumptions")]
    # This one is worded where it is made, since it has two subjects.
    worded = ASSUMPTIONS | {"whole-multiple": "{} is a positive multiple of {}"}
    assert sorted(listed) == sorted(worded.values())


def test_the_page_lists_each_verdict():
    listed = [verdict.strip("`") for verdict, _ in rows("Verdicts")]
    assert sorted(listed) == sorted([*get_args(Verdict), *get_args(CallerVerdict)])


@pytest.mark.parametrize(
    ("limit", "value"),
    [("Nesting", MOST_NESTING), ("Paths through", MOST_PATHS), ("Steps", PLAIN.steps)],
)
def test_the_page_gives_the_limits(limit, value):
    assert [cell for name, cell in rows("Size limits") if name.startswith(limit)] == [f"{value:,}"]
