"""What was read from a class's results, with a tick for each score."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ...core.errors import BattleshipError, counted
from ...core.rules import Rules
from ...notation.class_results import ABSENT, DOUBTFUL, NO_PUPIL, SUMMARY, Score, Sheet
from ...notation.text import passed_over
from . import ui

_MOST_TICKS = 200
_SHEET_NUMBER = re.compile(r"\d+[A-Za-z]?")


@dataclass
class Reading:
    """A text as it was read, and what the teacher has made of it.

    Attributes:
        text: What was read. Ticks belong to the text that they were made on.
        sheet: The rows that were found in it.
        overruled: The places of the rows that the teacher has ticked or unticked.
        other_sheets: What else its file held.
        names_shown: Whether pupils' names may be on screen.
    """

    text: str = ""
    sheet: Sheet = field(default_factory=Sheet)
    overruled: set[int] = field(default_factory=set)
    other_sheets: list[str] = field(default_factory=list)
    names_shown: bool = False

    def is_ticked(self, place: int) -> bool:
        """Whether a row counts."""
        return bool(self.sheet.rows[place].left_out) == (place in self.overruled)

    @property
    def doubted(self) -> set[int]:
        """The places of the rows that were left out because they seem to be no pupil's."""
        return {place for place, row in enumerate(self.sheet.rows) if row.left_out == NO_PUPIL}

    def scores(self, rules: Rules) -> list[int]:
        """The ticked scores. One that no game could give is a slip, or the rules are wrong."""
        least, most = sum(rules.lengths), len(rules.board.squares)
        scores: list[int] = []
        for row in (row for place, row in enumerate(self.sheet.rows) if self.is_ticked(place)):
            if not least <= (shots := row.shots()) <= most:
                raise BattleshipError(
                    f"line {row.line} has a score of {shots}, but a game with these ships on this"
                    f" board takes {least} to {most} shots; mend it or untick it, or mend the rules"
                )
            scores += [shots] * row.times
        if not scores:
            raise BattleshipError("no score is ticked")
        return scores

    def tick_label(self, place: int) -> str:
        """A row and its score."""
        row = self.sheet.rows[place]
        score = row.score if re.search(r"\d", row.score) else "none"
        times = f" × {row.times}" if row.times != 1 else ""
        return f"{self._label(row)}: {score}{times}"

    def note(self) -> str:
        """Words that name all that is not counted."""
        sheet, names, others = self.sheet, self.names_shown, self.other_sheets
        passed = [str(line) if names else f"line {line.number} (a title)" for line in sheet.titles]
        for place, row in enumerate(sheet.rows):
            if not self.is_ticked(place):
                passed.append(f"{self._label(row)} ({row.left_out or 'unticked'})")
        passed += others if names or not others else [counted(len(others), "other sheet")]
        cut = f" Only the first {_MOST_TICKS} are listed." if len(sheet.rows) > _MOST_TICKS else ""
        return f"Only ticked scores are counted.{cut}{passed_over(passed)}"

    def _label(self, row: Score) -> str:
        public = row.left_out in (SUMMARY, DOUBTFUL, NO_PUPIL) or _SHEET_NUMBER.fullmatch(row.name)
        named = row.name and (self.names_shown or public)
        return f"line {row.line}, {row.name}" if named else f"line {row.line}"


def score_list(reading: Callable[[], Reading], flip: Callable[[int], None]) -> ui.Widget:
    """A tick for each row. `flip` is given a row's place when it is ticked or unticked."""

    def tick(place: int) -> ui.Widget:
        return ui.tick(
            lambda: reading().tick_label(place),
            lambda: reading().is_ticked(place),
            lambda _: flip(place),
            disabled=lambda: reading().sheet.rows[place].left_out == ABSENT,
        )

    ticks = ui.styled(ui.row_for(lambda: reading().sheet.rows[:_MOST_TICKS], tick), "ticks")
    box = ui.column(ui.words(lambda: reading().note()), ticks)
    return ui.when(lambda: reading().sheet.rows, box)
