"""The parity card trick."""

from string import ascii_uppercase

from ..core.board import Board, Square
from ..core.dice import Dice, checked_seed
from ..core.errors import counted, plural
from ..guarantees.cards import odd_lines, with_parity
from ..notation import links
from ..plots.scene import Scene
from .parts import controls
from .parts.instrument import Instrument
from .parts.views import BoardView

_DEALT = Board(5, 5)


class CardTrick(Instrument):
    """Flip a card, and be found out by its row and column. Flip more, and see the trick fail.

    Args:
        seed: Fixes how the cards are dealt.
    """

    _key = "cards"

    def __init__(self, seed: int = 1) -> None:
        super().__init__()
        self._deal(seed)
        act = self._act
        self._view = BoardView(tap=act(lambda square: self._flip(self._flips ^ {square})))
        self._figures, self._record = controls.html(), controls.html()
        self._back = controls.button("Flip them back", act(lambda: self._flip(set())))
        another = controls.button("New cards", act(lambda: self._deal(self._seed + 1)))
        self._lay_out(
            controls.desk(
                self._view,
                self._message,
                self._figures,
                controls.row(self._back, another),
                self._record,
            )
        )

    def _deal(self, seed: object, flips: str = "") -> None:
        dice = Dice("cards", seed := checked_seed(seed))
        board, ones = with_parity(_DEALT, [square for square in _DEALT.squares if dice.below(2)])
        flipped = set(links.squares_from(board, flips))
        self._seed, self._board, self._ones = seed, board, ones
        self._flip(flipped)

    def _flip(self, flips: set[Square]) -> None:
        self._flips, self._showing = flips, self._ones ^ flips
        # The trick sees the cards as they lie, and never which were flipped.
        self._rows, self._columns = rows, columns = odd_lines(self._board, self._showing)
        self._accused = [self._board.at(*rows, *columns)] if len(rows) == len(columns) == 1 else []
        self._say(self._verdict())

    def _verdict(self) -> str:
        flips, rows, columns = len(self._flips), self._rows, self._columns
        if not flips:
            return (
                "The last row and column were added so that every row and column holds an even"
                " number of ones. Tap any card to flip it."
            )
        if not rows and not columns:
            return (
                f"Every row and column is even, so the trick sees nothing. Your {flips} flips have"
                " slipped through: each line holds an even number of them."
            )
        named = (
            _lines("row", [ascii_uppercase[row] for row in rows]),
            _lines("column", [str(column + 1) for column in columns]),
        )
        odd = f"The odd lines are {' and '.join(filter(None, named))}."
        if not self._accused:
            return (
                f"{odd} The trick can tell that at least {max(len(rows), len(columns))} cards were"
                " flipped, but not which: other flips would leave the same lines odd."
            )
        card = self._board.name(self._accused[0])
        if flips == 1:
            return f"{odd} They cross at {card}: you flipped that one! Now try a second."
        truth = (
            f"It has missed your other {flips - 1} flips."
            if self._accused[0] in self._flips
            else f"It is wrong: your {flips} flips look just like that one."
        )
        return f"{odd} So the trick names {card}. {truth}"

    def _redraw(self) -> None:
        board, rows, columns = self._board, self._rows, self._columns
        lines = [board.run(board.at(row, 0), board.columns, True) for row in rows]
        lines += [board.run(board.at(0, column), board.rows, False) for column in columns]
        faces = {square: int(square in self._showing) for square in board.squares}
        self._view.show(
            Scene(board, "The cards", self._showing, tiles=lines, rings=self._accused, labels=faces)
        )
        self._figures.value = controls.readout(
            {
                "flipped": len(self._flips),
                plural(len(rows), "odd row"): len(rows),
                plural(len(columns), "odd column"): len(columns),
            }
        )
        flipped = board.names(sorted(self._flips)) or "none"
        self._record.value = controls.paragraph(f"Your flips, hidden from the trick: {flipped}")
        self._back.disabled = not self._flips

    def _summary(self) -> str:
        return (
            f"seed {self._seed}, {len(self._flips)} flipped, {counted(len(self._rows), 'odd row')},"
            f" {counted(len(self._columns), 'odd column')}"
        )

    def _state(self) -> links.State:
        flips = links.squares_text(self._board, sorted(self._flips))
        return {"seed": str(self._seed), "flips": flips}

    def _restore(self, state: links.State) -> None:
        self._deal(state.get("seed", 1), state.get("flips", ""))


def _lines(kind: str, names: list[str]) -> str:
    return f"{plural(len(names), kind)} {', '.join(names)}" if names else ""
