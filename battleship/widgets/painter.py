"""The pattern painter, which is also the short model of an instrument.

It declares its fields, lays out its controls, and works out the rest in `_rebuild`.
"""

from collections import Counter

from ..core.board import MAX_SIDE, Board, Square, as_board
from ..core.errors import BattleshipError, counted, plural
from ..guarantees import guarantee, hiding_places
from ..plots.scene import Scene
from .parts import Instrument, Role, board_view, fields, ui

_HOW_TO_PAINT = "Tap squares to paint shots. The number on a square counts the hiding places there."


class PatternPainter(Instrument):
    """Paint a set of shots, and see where a ship could still hide from them.

    Args:
        board: The size of the board, such as 6 or "8x12".
        length: The ship's length.
    """

    _key = "painter"
    _board = fields.board(usual=10)
    _length = fields.number("the length", usual=3, least=1, most=MAX_SIDE)
    _shots = fields.square_set()
    _proof = fields.flag("shown", Role.ASIDE)

    def __init__(self, board: Board | int | str = 10, length: int = 3) -> None:
        super().__init__()
        self._change(board=board, length=length)
        best = ui.button("A best pattern", lambda: self._change(shots=set(self._best.squares)))
        prove = ui.toggle("Show the proof", "Hide the proof", lambda: self._proof, self._show_proof)
        lengths = ui.choice("Ship's length", self._lengths, *self._setting("length"))
        desk = ui.desk(
            board_view(self._scene, tap=lambda square: self._change(shots=self._shots ^ {square})),
            self._message,
            ui.figures(self._figures),
            ui.row(self._undo_button, ui.button("Clear", lambda: self._change(shots=set()))),
            ui.row(best, prove),
            ui.fold("Other boards and patterns"),
            ui.row(ui.entry("Board", lambda: self._board, self._resize), lengths),
            ui.row(ui.named_choice("Pattern", self._classes, lambda: self._shots, self._pick)),
        )
        self._say(_HOW_TO_PAINT)
        self._lay_out(desk)

    def _rebuild(self) -> None:
        if self._board.land:  # its links and its "fewest possible" would not hold
            raise BattleshipError("the painter is for open water only, without land")
        self._best = guarantee(self._board, self._length)
        self._places = hiding_places(self._board, self._length, self._shots)
        self._say(self._news())

    def _news(self) -> str:
        painted, least = len(self._shots), len(self._best.squares)
        if self._places:
            whole = sum(self._shots.isdisjoint(place) for place in self._best.packing)
            return (
                f"A ship can still hide, as on {self._board.span(self._places[0])}."
                f" You need at least {counted(max(whole, 1), 'more shot')}."
            )
        if painted == least:
            return f"Nothing can hide, and {painted} is the fewest possible."
        return f"Nothing can hide. But it can be done with {painted - least} fewer."

    def _classes(self) -> dict[str, set[Square]]:
        length, board = self._length, self._board
        return {
            f"(r + c) mod {length} = {k}": set(board.diagonals(length, k)) for k in range(length)
        }

    def _pick(self, name: str) -> None:
        self._change(shots=self._classes().get(name, self._shots))

    def _lengths(self) -> range:
        return range(1, max(self._board.rows, self._board.columns) + 1)

    def _resize(self, size: str) -> None:
        if (board := as_board(size)) != self._board:
            length = min(self._length, max(board.rows, board.columns))
            self._change(board=board, length=length, shots=set())

    def _show_proof(self, shown: bool) -> None:
        self._proof = shown
        places = len(self._best.packing)
        proof = plural(
            places,
            "Here is a place, which needs a shot.",
            f"Here are {places} places that do not overlap. Each needs a shot of its own.",
        )
        self._say(proof if self._proof else self._news())

    def _scene(self) -> Scene:
        board, shots = self._board, self._shots
        cover = {} if self._proof else Counter(s for place in self._places for s in place)
        tiles = self._best.packing if self._proof else ()
        return Scene(board, "The pattern", shots, cover, tiles=tiles, shots=shots, labels=cover)

    def _figures(self) -> dict[str, int]:
        return {
            "painted": len(self._shots),
            "fewest possible": len(self._best.squares),
            f"{plural(len(self._places), 'place')} to hide": len(self._places),
        }

    def _summary(self) -> str:
        return (
            f"length {self._length} on {self._board}, {len(self._shots)} painted,"
            f" {counted(len(self._places), 'place')} to hide, optimum {len(self._best.squares)}"
        )
