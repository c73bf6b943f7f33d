"""The salvo dial."""

from functools import lru_cache

from ..core.board import Board
from ..core.dealing import deal
from ..core.dice import MAX_SEED
from ..core.errors import counted, whole_number
from ..core.game import Game, play, turns_taken
from ..core.rules import Rules, one_of
from ..notation import links
from ..plots import charts
from ..plots.scene import Scene
from ..strategies import STRATEGIES
from .parts import controls
from .parts.instrument import Instrument
from .parts.views import BoardView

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
    _passing = ("salvo", "curve")

    def __init__(self, salvo: int = 1, player: str = _PLAYERS[0]) -> None:
        super().__init__()
        act = self._act
        self._curve = controls.Toggle(act, "Show the curve", "Hide the curve")
        self._restore({"salvo": str(salvo), "player": player})
        self._view = BoardView()
        self._figures, self._chart = controls.html(), controls.html()
        turn = act(lambda n: self._change(salvo=str(n)))
        self._dial = controls.slider("Shots in a turn", turn, least=1, most=_SQUARES)
        self._players = controls.choice("Player", _PLAYERS, act(lambda p: self._change(player=p)))
        another = act(lambda: self._change(game=str(self._game + 1)))
        self._lay_out(
            controls.desk(
                self._view,
                self._dial,
                self._figures,
                self._message,
                controls.row(
                    self._players, controls.button("Another fleet", another), self._curve.button
                ),
                self._chart,
            )
        )

    def _change(self, **changes: str) -> None:
        self._restore(self._state() | changes)

    def _cost(self, salvo: int) -> tuple[int, int]:
        """The shots and the turns that this fleet takes."""
        shots = _played(self._player, salvo, self._game).shots
        return shots, turns_taken(shots, salvo)

    def _news(self) -> str:
        if self._salvo == 1:
            return "Each shot is answered at once. A square's number is the turn of its shot."
        (shots, turns), (closed, _) = self._cost(self._salvo), self._cost(1)
        change = f"{shots - closed} more" if shots >= closed else f"{closed - shots} fewer, by luck"
        return (
            f"One at a time, this fleet takes {closed} shots. At {self._salvo} a turn it takes"
            f" {change}, and is sunk in {counted(turns, 'turn')}."
        )

    def _redraw(self) -> None:
        game, salvo = _played(self._player, self._salvo, self._game), self._salvo
        turn_of = {answer.square: turns_taken(n, salvo) for n, answer in enumerate(game.log, 1)}
        ships, board = game.fleet.placements, game.fleet.rules.board
        title = "The turn of each shot"
        self._view.show(Scene(board, title, ships=ships, log=game.log, labels=turn_of))
        shots, turns = self._cost(salvo)
        self._figures.value = controls.readout({"in a turn": salvo, "shots": shots, "turns": turns})
        costs = {n: self._cost(n) for n in sorted({salvo, *_ON_THE_CURVE}) if self._curve}
        self._chart.value = charts.shots_and_turns(costs, salvo) if costs else ""
        self._dial.value, self._players.value = salvo, self._player

    def _summary(self) -> str:
        shots, turns = self._cost(self._salvo)
        return f"{self._player}, {self._salvo} a turn, {shots} shots in {counted(turns, 'turn')}"

    def _state(self) -> links.State:
        return {
            "salvo": str(self._salvo),
            "player": self._player,
            "game": str(self._game),
            "curve": str(self._curve),
        }

    def _restore(self, state: links.State) -> None:
        self._salvo, self._player, self._game, curve = (
            whole_number(state.get("salvo", 1), "the salvo", 1, _SQUARES),
            one_of(_PLAYERS, state.get("player", _PLAYERS[0]), "the player"),
            whole_number(state.get("game", 0), "the game's number", 0, MAX_SEED),
            controls.is_shown(state.get("curve", "hidden"), "the curve"),
        )
        self._curve.set(curve)
        self._say(self._news())
