"""The destroyer that dodges."""

from battleship.core.board import Board, Square
from battleship.core.errors import BattleshipError, counted, plural
from battleship.guarantees import Dodger, hiding_places
from battleship.plots.scene import Scene
from battleship.widgets.parts import Instrument, Role, board_view, fields, ui


class DodgingDestroyer(Instrument):
    """Fire anywhere. The destroyer moves for as long as it has somewhere to go.

    Args:
        board: The size of the board, such as 6 or "8x12".
        dominoes: Whether to start with the dominoes showing.
    """

    _key = "dodger"
    _board = fields.board(usual=10)
    _shots = fields.squares(Role.MOVES)
    _dominoes = fields.switch("dominoes", usual="shown")

    def __init__(self, board: Board | int | str = 10, dominoes: bool = True) -> None:
        super().__init__()
        self._change(board=board, dominoes=dominoes)
        show = ui.toggle("Show the dominoes", "Hide the dominoes", *ui.attribute(self, "_dominoes"))
        desk = ui.desk(
            board_view(self._scene, tap=self._fire),
            self._message,
            ui.figures(self._figures),
            ui.row(self._undo_button, ui.button("Start again", self._change), show),
            ui.fold("Another board"),
            ui.row(ui.entry("Board", *self._setting("board"))),
        )
        self._lay_out(desk)

    def _rebuild(self) -> None:
        if self._board.land:  # its links would lose the land
            raise BattleshipError("the dodging destroyer is for open water only, without land")
        self._dodger, shots, self._shots = Dodger(self._board), self._shots, []
        self._say("Tap any square to fire. Try the destroyer itself.")
        for square in shots:
            if not self._dodger.caught:
                self._fire(square)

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
        self._shots.append(square)
        if dodger.caught:
            shots, least = len(dodger.shots), len(dodger.packing)
            advice = "Nobody can do better." if shots == least else f"It can be done in {least}."
            self._say(f"{name}: hit! It had nowhere left to go, on shot {shots}. {advice}")
        elif dodger.place != before:
            refuge = dodger.board.span(dodger.place)
            self._say(f"{name}: miss. The destroyer slips away to {refuge}.")
        else:
            self._say(f"{name}: miss.")

    def _scene(self) -> Scene:
        dodger = self._dodger
        tiles = dodger.whole if self._dominoes else []
        return Scene(dodger.board, "The sea", ships=[dodger.place], tiles=tiles, shots=dodger.shots)

    def _figures(self) -> dict[str, int]:
        dodger = self._dodger
        fired, places = len(dodger.shots), len(hiding_places(dodger.board, 2, dodger.shots))
        figures = {
            f"{plural(fired, 'shot')} fired": fired,
            f"{plural(places, 'place')} to hide": places,
        }
        if self._dominoes:
            figures[_whole(len(dodger.whole))] = len(dodger.whole)
        return figures

    def _summary(self) -> str:
        dodger = self._dodger
        fired = counted(len(dodger.shots), "shot")
        return f"{fired} fired on {dodger.board}, {len(dodger.whole)} {_whole(len(dodger.whole))}"


def _whole(dominoes: int) -> str:
    return f"{plural(dominoes, 'domino', 'dominoes')} whole"
