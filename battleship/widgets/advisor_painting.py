"""A position that is being copied from a game already under way, a tap at a time."""

from dataclasses import dataclass

from ..core.answers import Answer
from ..core.board import Square
from ..core.errors import BattleshipError
from ..core.rules import Rules
from ..notation import links
from ..notation.text import blaming
from ..plots.scene import Scene

_RESULTS = ("miss", "hit", "sunk")


@dataclass
class Painting:
    """Marks on a board, which count for nothing until they are read as a position.

    Attributes:
        marks: The result that is painted on each square.
        sunk: What the reader has typed about the ships that have sunk.
    """

    rules: Rules
    marks: dict[Square, str]
    sunk: str = ""

    @staticmethod
    def read(rules: Rules, text: str) -> "Painting":
        """The painting that `str` wrote."""
        *lists, sunk = text.split(";", len(_RESULTS))
        marks = {
            square: result
            for result, names in zip(_RESULTS, lists, strict=False)
            for square in links.squares_from(rules.board, names)
        }
        return Painting(rules, marks, sunk)

    def __str__(self) -> str:
        """The misses, the hits, the sunk squares and the typed words, with semicolons between."""
        board, marks = self.rules.board, self.marks
        lists = (links.squares_text(board, (s for s in marks if marks[s] == r)) for r in _RESULTS)
        return ";".join([*lists, self.sunk])

    def under(self, rules: Rules) -> "Painting":
        """The same marks under other rules, or an error if those have no place for one."""
        with blaming("mend or cancel your painting first"):
            moved = Painting.read(rules, str(self))
            for square, mark in moved.marks.items():
                if square in rules.board.land or mark not in moved.results:
                    raise BattleshipError(f"{rules.board.name(square)} {mark} does not fit")
        return moved

    @property
    def results(self) -> tuple[str, ...]:
        """The marks that these rules allow."""
        return _RESULTS if self.rules.announcement.sinkings else _RESULTS[:2]

    @property
    def how(self) -> str:
        """What to do."""
        wrecks = ", three times for each square of a sunk ship" if "sunk" in self.results else ""
        return f"Tap once for a miss, twice for a hit{wrecks}, and once more to clear."

    def tap(self, square: Square) -> None:
        """Move a square on to its next mark, or after the last, to none."""
        if square in self.rules.board.land:
            raise BattleshipError(f"{self.rules.board.name(square)} is land")
        following = dict(zip((None, *self.results), self.results, strict=False))
        if mark := following.get(self.marks.pop(square, None)):
            self.marks[square] = mark

    def scene(self) -> Scene:
        """The marks so far."""
        log = [Answer(*mark) for mark in self.marks.items()]
        return Scene(self.rules.board, "The position to paint", log=log)
