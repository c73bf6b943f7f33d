"""One student's code, played through the games of an experiment."""

import re
import sys
from base64 import b64encode
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from functools import partial

from ...core.dice import Dice
from ...core.errors import counted
from ...core.game import SHOTS_PER_SQUARE, Game, Move, Shot, play
from ...core.view import View
from ...experiments import Result
from ...experiments.runs import Experiment
from .faults import MAX_CODE, Fault, Limits, one_line
from .player import Player
from .process import Launch, PlayerProcess

_FORGED = "its process sent a reply that makes no sense"
_NEEDS_NUMPY = re.compile(rb"numpy|strategies|inference|experiments")


class Trial:
    """Some code's record against the fleets and dice of an experiment. Its first fault ends it.

    An unfinished game is a fault too, or giving up on the hard fleets would improve a mean.
    With no `sandbox`, the code has the user's own rights.

    Attributes:
        result: The shots in each game that it has finished.
        fault: What ended it early, if anything.
        worst: The number and record of its longest game, or of the one that it left unfinished.
        printed: The start of what it printed in its first game, or in the game of its fault.
    """

    def __init__(
        self,
        name: str,
        code: str,
        experiment: Experiment,
        limits: Limits,
        data: Mapping[str, bytes] | None = None,
        sandbox: Launch | None = None,
    ) -> None:
        self._data, self._sandbox = data or {}, sandbox
        self._code, self._experiment, self._limits = code.removeprefix("\ufeff"), experiment, limits
        self.result = Result(name)
        self.fault: Fault | None = None
        self.worst: tuple[int, Game] | None = None
        self.printed = ""

    @property
    def blamed(self) -> str:
        """The text of the line at fault, if there is one."""
        lines = dict(enumerate(re.split(r"\r\n|\r|\n", self._code), 1))
        return one_line(lines.get(self.fault.line or 0, "")) if self.fault else ""

    def steps(self) -> Generator[None, None, None]:
        """Play, pausing after each game. Closing the generator ends the student's process."""
        try:
            if len(self._code) > MAX_CODE:
                raise Fault(f"the code is longer than the limit of {MAX_CODE:,} characters")
            # A browser has no processes. There the guard is all, short of restarting Python.
            in_browser = sys.platform == "emscripten"
            limits = self._limits
            player = Player(limits) if in_browser else PlayerProcess(limits, self._sandbox)
            with closing(player):
                self._load(player)
                for number in range(self._experiment.games):
                    self._play(player, number)
                    yield
        except Fault as fault:
            self.fault, self.printed = fault, fault.printed

    def _load(self, player: Player | PlayerProcess) -> None:
        modules = (text for name, text in self._data.items() if name.endswith(".py"))
        sources = [self._code.encode(errors="replace"), *modules]
        player.ask("prepare", any(map(_NEEDS_NUMPY.search, sources)))  # not charged to the student
        for name, content in self._data.items():  # only now, or a json.py would hide Python's own
            player.ask("keep", name, b64encode(content).decode())
        player.ask("load", self._code, self._experiment.rules.settings())

    def _play(self, player: Player | PlayerProcess, number: int) -> None:
        run = self._experiment
        game = play(partial(self._relay, player), run.fleet(number), run.seed, number)
        if not isinstance(printed := player.ask("end"), str):
            raise Fault(_FORGED)
        if self.worst is None or not game.finished or game.shots > self.worst[1].shots:
            self.worst = number, game
        if not game.finished:
            raise Fault(f"game {number} was left unfinished: {_why(game)}", printed=printed)
        self.result.shots.append(game.shots)
        if number == 0:
            self.printed = printed

    def _relay(self, player: Player | PlayerProcess, view: View, dice: Dice) -> Iterator[Move]:
        """The strategy that the referee meets: it passes each answer on, and each move back."""
        player.ask("start", dice.getstate()[0].hex())
        heard = 0
        while move := player.ask("move", view.log[heard:]):
            heard = len(view.log)
            match move:
                case [square, mode, reason, queue, ranking] if not self._sandbox:
                    yield Shot(square, mode, reason, queue, dict(ranking))
                case [square, *_] if type(square) is int and square in view.board.squares:
                    yield square  # from a sandbox, nothing is kept that has not been checked
                case _:
                    raise Fault(_FORGED)


def _why(game: Game) -> str:
    shots = counted(game.shots, "shot")
    if game.shots < SHOTS_PER_SQUARE * len(game.fleet.rules.board.squares):
        return f"it stopped after {shots}, with a ship afloat"
    return f"its {shots} fell on only {counted(len(game.view().fired), 'square')}"
