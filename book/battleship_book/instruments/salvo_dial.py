"""The salvo dial."""

from functools import lru_cache

from battleship.core.board import Board
from battleship.core.dealing import deal
from battleship.core.errors import counted, plural
from battleship.core.game import Game, play, turns_taken
from battleship.core.rules import Rules
from battleship.plots import charts
from battleship.plots.scene import Scene
from battleship.strategies import STRATEGIES
from battleship.widgets.parts import Instrument, Role, board_view, fields, ui

_PLAYERS = ("density", "hunt-target", "scan")
_SQUARES = len(Board().squares)
_ON_THE_CURVE = (1, 2, 5, 10, 20, 35, 50, _SQUARES)


@lru_cache(maxsize=256)
def _played(player: str, salvo: int, game: int) -> Game:
    return play(STRATEGIES[player], deal(Rules(salvo=salvo), game=game), game=game)


class SalvoDial(Instrument):
    """Set how many shots are fired before any is answered, and see one fleet sunk that way.

    Args:
        salvo: The shots in a turn, from 1 to 100.
        player: "density", "hunt-target" or "scan".
    """

    _key = "salvo-dial"
    _salvo = fields.number("the salvo", usual=1, least=1, most=_SQUARES, role=Role.LINKED)
    _player = fields.word("the player", _PLAYERS)
    _game = fields.number("the game's number")
    _curve = fields.switch("the curve", usual="hidden")

    def __init__(self, salvo: int = 1, player: str = _PLAYERS[0]) -> None:
        super().__init__()
        self._change(salvo=salvo, player=player)
        another = ui.button("Another fleet", lambda: self._change(game=self._game + 1))
        curve = ui.toggle("Show the curve", "Hide the curve", *ui.attribute(self, "_curve"))
        desk = ui.desk(
            board_view(self._scene),
            ui.slider("Shots in a turn", 1, _SQUARES, *self._setting("salvo")),
            ui.figures(self._figures),
            self._message,
            ui.row(ui.choice("Player", _PLAYERS, *self._setting("player")), another, curve),
            ui.html(self._chart),
        )
        self._lay_out(desk)

    def _rebuild(self) -> None:
        self._say(self._news())

    def _cost(self, salvo: int) -> tuple[int, int]:
        """The shots and the turns that this fleet takes."""
        shots = _played(self._player, salvo, self._game).shots
        return shots, turns_taken(shots, salvo)

    def _news(self) -> str:
        if self._salvo == 1:
            return "Each shot is answered at once. A square's number is the turn of its shot."
        (shots, turns), (closed, _) = self._cost(self._salvo), self._cost(1)
        change = f"{shots - closed} more" if shots > closed else f"{closed - shots} fewer, by luck"
        change = "just as many" if shots == closed else change
        return (
            f"One at a time, this fleet takes {closed} shots. At {self._salvo} a turn it takes"
            f" {change}, and is sunk in {counted(turns, 'turn')}."
        )

    def _scene(self) -> Scene:
        game, salvo = _played(self._player, self._salvo, self._game), self._salvo
        turn_of = {answer.square: turns_taken(n, salvo) for n, answer in enumerate(game.log, 1)}
        ships, board = game.fleet.placements, game.fleet.rules.board
        return Scene(board, "The turn of each shot", ships=ships, log=game.log, labels=turn_of)

    def _figures(self) -> dict[str, int]:
        shots, turns = self._cost(self._salvo)
        return {"in a turn": self._salvo, "shots": shots, plural(turns, "turn"): turns}

    def _chart(self) -> str:
        costs = {n: self._cost(n) for n in sorted({self._salvo, *_ON_THE_CURVE}) if self._curve}
        return charts.shots_and_turns(costs, self._salvo) if costs else ""

    def _summary(self) -> str:
        shots, turns = self._cost(self._salvo)
        return f"{self._player}, {self._salvo} a turn, {shots} shots in {counted(turns, 'turn')}"
