"""The parity card trick."""

from string import ascii_uppercase

from battleship.core.board import Board
from battleship.core.dice import Dice
from battleship.core.errors import counted, plural
from battleship.guarantees.cards import odd_lines, with_parity
from battleship.plots.scene import Scene
from battleship.widgets.parts import Instrument, board_view, fields, ui

_DEALT = Board(5, 5)


class CardTrick(Instrument):
    """Flip a card, and be found out by its row and column. Flip more, and see the trick fail.

    Args:
        seed: Fixes how the cards are dealt.
    """

    _key = "cards"
    _board = with_parity(_DEALT, [])[0]
    _seed = fields.number("the seed", usual=1)
    _flips = fields.square_set()

    def __init__(self, seed: int = 1) -> None:
        super().__init__()
        self._change(seed=seed)
        back = ui.button(
            "Flip them back", lambda: self._change(flips=set()), disabled=lambda: not self._flips
        )
        another = ui.button("New cards", lambda: self._change(seed=self._seed + 1, flips=set()))
        cards = board_view(self._scene, tap=lambda card: self._change(flips=self._flips ^ {card}))
        panel = ui.figures(self._figures), ui.row(back, another), ui.words(self._record)
        self._lay_out(ui.desk(cards, self._message, *panel))

    def _rebuild(self) -> None:
        dice = Dice("cards", self._seed)
        _, ones = with_parity(_DEALT, [square for square in _DEALT.squares if dice.below(2)])
        self._showing = ones ^ self._flips
        # The trick sees the cards as they lie, and never which were flipped.
        self._rows, self._columns = rows, columns = odd_lines(self._board, self._showing)
        self._accused = [self._board.at(*rows, *columns)] if len(rows) == len(columns) == 1 else []
        self._say(self._news())

    def _news(self) -> str:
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

    def _scene(self) -> Scene:
        board, rows, columns = self._board, self._rows, self._columns
        lines = [board.run(board.at(row, 0), board.columns, True) for row in rows]
        lines += [board.run(board.at(0, column), board.rows, False) for column in columns]
        faces = {square: int(square in self._showing) for square in board.squares}
        ones = self._showing
        return Scene(board, "The cards", ones, tiles=lines, rings=self._accused, labels=faces)

    def _figures(self) -> dict[str, int]:
        rows, columns = len(self._rows), len(self._columns)
        odd = {plural(rows, "odd row"): rows, plural(columns, "odd column"): columns}
        return {"flipped": len(self._flips), **odd}

    def _record(self) -> str:
        flipped = self._board.names(sorted(self._flips)) or "none"
        return f"Your flips, hidden from the trick: {flipped}"

    def _summary(self) -> str:
        return (
            f"seed {self._seed}, {len(self._flips)} flipped, {counted(len(self._rows), 'odd row')},"
            f" {counted(len(self._columns), 'odd column')}"
        )


def _lines(kind: str, names: list[str]) -> str:
    return f"{plural(len(names), kind)} {', '.join(names)}" if names else ""
