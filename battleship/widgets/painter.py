"""The pattern painter."""

from collections import Counter

from ..core.board import MAX_SIDE, Board, Square, as_board
from ..core.errors import BattleshipError, counted, plural, whole_number
from ..guarantees import guarantee, hiding_places
from ..notation import links
from ..plots.scene import Scene
from .parts import controls
from .parts.instrument import Instrument
from .parts.views import BoardView


class PatternPainter(Instrument):
    """Paint a set of shots, and see where a ship could still hide from them.

    Args:
        board: The size of the board, such as 6 or "8x12".
        length: The ship's length.
    """

    _key = "painter"
    _passing = ("proof",)

    def __init__(self, board: Board | int | str = 10, length: int = 3) -> None:
        super().__init__()
        self._proof = False
        self._set(as_board(board), whole_number(length, "the length", 1, MAX_SIDE), set())
        act = self._act
        self._view = BoardView(tap=act(self._toggle))
        self._figures = controls.html()
        self._size = controls.entry("Board", act(self._resize))
        self._lengths = controls.choice("Ship's length", [], act(self._pick_length))
        self._patterns = controls.choice("Pattern", [], act(self._pick_pattern))
        self._prove = controls.button("", act(self._toggle_proof))
        clear = controls.button("Clear", act(lambda: self._set(self._board, self._length, set())))
        desk = controls.desk(
            self._view,
            self._message,
            self._figures,
            controls.row(self._undo_button, clear),
            controls.row(controls.button("A best pattern", act(self._solve)), self._prove),
            controls.fold("Other boards and patterns"),
            controls.row(self._size, self._lengths),
            controls.row(self._patterns),
        )
        self._say(
            "Tap squares to paint shots. The number on a square counts the hiding places there."
        )
        self._lay_out(desk)

    def _set(self, board: Board, length: int, painted: set[Square]) -> None:
        if board.land:  # its links and its "fewest possible" would not hold
            raise BattleshipError("the painter is for open water only, without land")
        self._best = guarantee(board, length)
        self._board, self._length, self._painted = board, length, painted
        self._places = hiding_places(board, length, painted)
        self._say(self._verdict())

    def _verdict(self) -> str:
        painted, least = len(self._painted), len(self._best.squares)
        if self._places:
            whole = sum(self._painted.isdisjoint(place) for place in self._best.packing)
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

    def _toggle(self, square: Square) -> None:
        self._set(self._board, self._length, self._painted ^ {square})

    def _resize(self, size: str) -> None:
        board = as_board(size)
        if board != self._board:
            self._set(board, min(self._length, max(board.rows, board.columns)), set())

    def _pick_length(self, length: int) -> None:
        self._set(self._board, length, self._painted)

    def _pick_pattern(self, name: str) -> None:
        self._set(self._board, self._length, self._classes().get(name, self._painted))

    def _solve(self) -> None:
        self._set(self._board, self._length, set(self._best.squares))

    def _toggle_proof(self) -> None:
        self._proof = not self._proof
        places = len(self._best.packing)
        proof = plural(
            places,
            "Here is a place, which needs a shot.",
            f"Here are {places} places that do not overlap. Each needs a shot of its own.",
        )
        self._say(proof if self._proof else self._verdict())

    def _redraw(self) -> None:
        board = self._board
        cover = {} if self._proof else Counter(s for place in self._places for s in place)
        tiles = self._best.packing if self._proof else ()
        painted = self._painted
        self._view.show(
            Scene(board, "The pattern", painted, cover, tiles=tiles, shots=painted, labels=cover)
        )
        self._figures.value = controls.readout(
            {
                "painted": len(painted),
                "fewest possible": len(self._best.squares),
                f"{plural(len(self._places), 'place')} to hide": len(self._places),
            }
        )
        self._size.value = str(board)
        self._lengths.options = range(1, max(board.rows, board.columns) + 1)
        self._lengths.value = self._length
        controls.show_name(self._patterns, self._classes(), painted)
        self._prove.description = "Hide the proof" if self._proof else "Show the proof"

    def _summary(self) -> str:
        return (
            f"length {self._length} on {self._board}, {len(self._painted)} painted,"
            f" {counted(len(self._places), 'place')} to hide, optimum {len(self._best.squares)}"
        )

    def _state(self) -> links.State:
        shots = links.squares_text(self._board, sorted(self._painted))
        return {"board": str(self._board), "length": str(self._length), "shots": shots}

    def _kept(self) -> links.State:
        return {**self._state(), "proof": "shown" * self._proof}

    def _resume(self, state: links.State) -> None:
        self._restore(state)
        self._proof = bool(state.get("proof"))

    def _restore(self, state: links.State) -> None:
        board = as_board(state.get("board", 10))
        length = whole_number(state.get("length", 3), "the length", 1, MAX_SIDE)
        self._set(board, length, set(links.squares_from(board, state.get("shots", ""))))
