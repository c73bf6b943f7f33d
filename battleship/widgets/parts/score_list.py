"""What was read from a class's results, with a tick for each score."""

import re
from collections.abc import Callable, Collection

import ipywidgets

from ...core.errors import counted
from ...notation.class_results import ABSENT, DOUBTFUL, NO_PUPIL, SUMMARY, Score, Sheet
from ...notation.text import passed_over
from . import controls

_MOST_TICKS = 200
_SHEET_NUMBER = re.compile(r"\d+[A-Za-z]?")


class ScoreList:
    """Calls `flip` with a row's place when it is ticked or unticked."""

    def __init__(self, flip: Callable[[int], None]) -> None:
        self._flip = flip
        self._ticks: list[controls.Widget] = []
        self._note, self._row = controls.html(), controls.styled(controls.row(), "ticks")
        self.box = controls.column(self._note, self._row)

    def show(self, sheet: Sheet, flipped: Collection[int], names: bool, others: list[str]) -> None:
        """List the rows, and name what is not counted. A name is shown only if `names`."""
        rows = sheet.rows[:_MOST_TICKS]
        while len(self._ticks) < len(rows):
            tick = controls.styled(ipywidgets.Checkbox(indent=False), "tick")
            tick.observe(lambda change: self._flip(self._ticks.index(change.owner)), "value")
            self._ticks.append(tick)
        for index, (row, tick) in enumerate(zip(rows, self._ticks, strict=False)):
            score = row.score if re.search(r"\d", row.score) else "none"
            times = f" × {row.times}" if row.times != 1 else ""
            tick.description = f"{_label(row, names)}: {score}{times}"
            tick.value = bool(row.left_out) == (index in flipped)
            tick.disabled = row.left_out == ABSENT
        self._row.children = self._ticks[: len(rows)]
        passed = [str(line) if names else f"line {line.number} (a title)" for line in sheet.titles]
        passed += (
            f"{_label(row, names)} ({row.left_out or 'unticked'})"
            for index, row in enumerate(sheet.rows)
            if bool(row.left_out) != (index in flipped)
        )
        passed += others if names or not others else [counted(len(others), "other sheet")]
        cut = f" Only the first {_MOST_TICKS} are listed." if len(sheet.rows) > len(rows) else ""
        words = f"Only ticked scores are counted.{cut}{passed_over(passed)}"
        self._note.value = controls.paragraph(words)
        controls.show_if(rows, self.box)


def _label(row: Score, names: bool) -> str:
    public = row.left_out in (SUMMARY, DOUBTFUL, NO_PUPIL) or _SHEET_NUMBER.fullmatch(row.name)
    return f"line {row.line}, {row.name}" if row.name and (names or public) else f"line {row.line}"
