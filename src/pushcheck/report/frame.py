"""Source lines with labelled marks under them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pushcheck.model import Step
from pushcheck.report.places import Place, Places
from pushcheck.report.terminal import paint, printable, width
from pushcheck.report.words import counted

TAB = "    "
MOST_STEPS = 40
LONGEST_LINE = 160  # characters; of a longer line, only the parts around the marks are shown
MARGIN = 40


class Mark(NamedTuple):
    file: str
    place: Place
    label: str
    primary: bool


class Frame:
    """The steps of one path, and the step that it leads to, which is marked in `style`."""

    def __init__(
        self, steps: Sequence[Step], goal: Step, style: str, places: Places, color: bool
    ) -> None:
        self._places = places
        self._style = style
        self._color = color
        steps = [step for step in dict.fromkeys(steps) if step != goal]
        self._left_out = max(0, len(steps) - MOST_STEPS)
        del steps[MOST_STEPS // 2 : MOST_STEPS // 2 + self._left_out]
        self._marks = [
            Mark(step.span.path, places.first_line_of(step.span), step.label, step is goal)
            for step in (*steps, goal)
        ]
        self._indent = " " * len(str(max(mark.place.line for mark in self._marks)))

    def rows(self) -> Iterator[str]:
        """The goal's file, then the others in the order that the path enters them."""
        goal = self._marks[-1]
        for file in dict.fromkeys(mark.file for mark in (goal, *self._marks)):
            marks = [mark for mark in self._marks if mark.file == file]
            if file == goal.file:
                yield f"{self._aside(self._indent + '-->')} {goal.place}"
            else:
                yield self._row("")
                yield f"{self._aside(self._indent + ':::')} {marks[0].place}"
            yield self._row("")
            yield from self._file_rows(file, marks)
        if self._left_out:
            left_out = counted(self._left_out, "step")
            yield self.footnote("note", f"{left_out} from the middle of the path not shown")

    def footnote(self, kind: str, text: str) -> str:
        return f"{self._aside(self._indent + ' =')} {paint(kind, 'strong', self._color)}: {text}"

    def _file_rows(self, file: str, marks: list[Mark]) -> Iterator[str]:
        lines = self._places.lines(file)
        marks.sort(key=lambda mark: mark.place.line)
        previous = marks[0].place.line
        for number, on_line in groupby(marks, key=lambda mark: mark.place.line):
            if number == previous + 2 and len(between := lines.text(number - 1)) <= LONGEST_LINE:
                yield self._row(_shown(between), number - 1)
            elif number > previous + 1:
                yield self._aside("...")
            previous = number
            text, last_source = lines.text(number), None
            for mark in on_line:
                before, marked, after = _split(text, mark.place)
                source = _shown(before + marked + after)
                if source != last_source:
                    yield self._row(source, number)
                last_source = source
                yield self._row(self._underline(before, marked, mark))

    def _underline(self, before: str, marked: str, mark: Mark) -> str:
        symbol, style = ("^", self._style) if mark.primary else ("-", "aside")
        line = f"{symbol * max(1, width(_shown(marked)))} {printable(mark.label)}".rstrip()
        return " " * width(_shown(before)) + paint(line, style, self._color)

    def _row(self, text: str, number: int | str = "") -> str:
        return f"{self._aside(f'{number:>{len(self._indent)}} |')} {text}".rstrip()

    def _aside(self, text: str) -> str:
        return paint(text, "aside", self._color)


def _split(line: str, place: Place) -> tuple[str, str, str]:
    start, end = place.column - 1, place.end_column - 1
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(line) <= LONGEST_LINE:
        return before, marked, after
    if len(before) > MARGIN:
        before = f"...{before[-MARGIN:]}"
    if len(marked) > 2 * MARGIN:
        marked = f"{marked[:MARGIN]}...{marked[-MARGIN:]}"
    if len(after) > MARGIN:
        after = f"{after[:MARGIN]}..."
    return before, marked, after


def _shown(source: str) -> str:
    return printable(source.replace("\t", TAB))
