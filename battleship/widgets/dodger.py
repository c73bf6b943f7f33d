"""The destroyer that dodges."""

from ..core.board import Board, Square, as_board
from ..core.errors import BattleshipError, counted, plural
from ..guarantees import Dodger, hiding_places
from ..notation import links
from ..plots.scene import Scene
from .parts import controls
from .parts.instrument import Instrument
from .parts.views import BoardView


class DodgingDestroyer(Instrument):
    """Fire anywhere. The destroyer moves for as long as it has somewhere to go.

    Args:
        board: The size of the board, such as 6 or "8x12".
        dominoes: Whether to start with the dominoes showing.
    """

    _key = "dodger"
    _passing, _moves = ("dominoes",), "shots"

    def __init__(self, board: Board | int | str = 10, dominoes: bool = True) -> None:
        super().__init__()
        self._begin(board)
        act = self._act
        self._view = BoardView(tap=act(self._fire))
        self._figures = controls.html()
        self._dominoes = controls.Toggle(act, "Show the dominoes", "Hide the dominoes", dominoes)
        self._size = controls.entry("Board", act(self._resize))
        again = controls.button("Start again", act(lambda: self._begin(self._dodger.board)))
        self._lay_out(
            controls.desk(
                self._view,
                self._message,
                self._figures,
                controls.row(self._undo_button, again, self._dominoes.button),
                controls.fold("Another board"),
                controls.row(self._size),
            )
        )

    def _begin(self, board: Board | int | str) -> None:
        if as_board(board).land:  # its links would lose the land
            raise BattleshipError("the dodging destroyer is for open water only, without land")
        self._dodger = Dodger(as_board(board))
        self._say("Tap any square to fire. Try the destroyer itself.")

    def _resize(self, size: str) -> None:
        if as_board(size) != self._dodger.board:
            self._begin(size)

    def _fire(self, square: Square) -> None:
        dodger = self._dodger
        name = dodger.board.name(square)
        if dodger.caught:
            perfect = len(dodger.shots) == len(dodger.packing)
            advice = "Nobody can do better" if perfect else "Start again to try for fewer shots"
            raise BattleshipError(f"you have hit it already. {advice}")
        if square in dodger.shots:
            raise BattleshipError(f"you have already fired at {name}. That costs nothing")
        before = dodger.place
        dodger.fire(square)
        if dodger.caught:
            shots, least = len(dodger.shots), len(dodger.packing)
            verdict = "Nobody can do better." if shots == least else f"It can be done in {least}."
            self._say(f"{name}: hit! It had nowhere left to go, on shot {shots}. {verdict}")
        elif dodger.place != before:
            self._say(
                f"{name}: miss. The destroyer slips away to {dodger.board.span(dodger.place)}."
            )
        else:
            self._say(f"{name}: miss.")

    def _redraw(self) -> None:
        dodger = self._dodger
        tiles = dodger.whole if self._dominoes else []
        self._view.show(
            Scene(dodger.board, "The sea", ships=[dodger.place], tiles=tiles, shots=dodger.shots)
        )
        fired, places = len(dodger.shots), len(hiding_places(dodger.board, 2, dodger.shots))
        figures = {
            f"{plural(fired, 'shot')} fired": fired,
            f"{plural(places, 'place')} to hide": places,
        }
        if self._dominoes:
            figures[_whole(len(tiles))] = len(tiles)
        self._figures.value = controls.readout(figures)
        self._size.value = str(dodger.board)

    def _summary(self) -> str:
        dodger = self._dodger
        fired = counted(len(dodger.shots), "shot")
        return f"{fired} fired on {dodger.board}, {len(dodger.whole)} {_whole(len(dodger.whole))}"

    def _state(self) -> links.State:
        board = self._dodger.board
        return {
            "board": str(board),
            "shots": links.squares_text(board, self._dodger.shots),
            "dominoes": str(self._dominoes),
        }

    def _restore(self, state: links.State) -> None:
        board = as_board(state.get("board", 10))
        dominoes = controls.is_shown(state.get("dominoes", "shown"), "dominoes")
        shots = links.squares_from(board, state.get("shots", ""))
        self._begin(board)
        for square in shots:
            if not self._dodger.caught:
                self._fire(square)
        self._dominoes.set(dominoes)


def _whole(dominoes: int) -> str:
    return f"{plural(dominoes, 'domino', 'dominoes')} whole"
