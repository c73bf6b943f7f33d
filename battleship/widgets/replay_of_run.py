"""Replays that stay out of sight until another instrument opens one of its games."""

from collections.abc import Callable, Iterator, Sequence

from ..core.dice import Dice
from ..core.fleets import Fleet
from ..core.game import Game, Move, Strategy
from ..core.view import View
from .parts import controls
from .parts.draft import Draft
from .parts.roster import Roster
from .replay import Replay


class RunReplay(Replay):
    """A replay of one game of an experiment. It calls `changed` when it shows another game."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed: Callable[[], None] = lambda: None
        super().__init__("scan")
        self._changed = changed
        close = controls.button("Close the replay", self._act(self._close))
        self.children = [controls.styled(close, "close"), *self.children]
        controls.styled(self, "opened")
        self.hide()

    def _let_edit(self) -> list[controls.Widget]:
        return []  # its fleet is the experiment's

    def _reset(self, opening_shot: int = 0) -> None:
        super()._reset(opening_shot)
        self._changed()

    def show(
        self, strategies: Sequence[Strategy | str], fleet: Fleet, seed: int, game: int
    ) -> None:
        """Come into sight with this game."""
        self._strategies = Roster()  # each game has its own learner, which must keep its name
        self._take_up(strategies, Draft.of(fleet), fleet.rules.announce, seed, game)
        self._act(self._reset)()
        controls.show_if(True, self)

    def _close(self) -> None:
        self.hide()
        self._changed()

    def hide(self) -> None:
        """Stop, and go out of sight."""
        self._stop()
        controls.show_if(False, self)


class RecordedReplay(RunReplay):
    """A replay of moves already made. It runs no code, and so cannot change its fleet or seed."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(changed)
        self._recorded: list[Move] = []

        def yours(view: View, dice: Dice) -> Iterator[Move]:
            return iter(self._recorded)

        self._yours = yours
        controls.show_if(False, self._fold, self._settings)

    def show_moves(self, game: Game, rival: Strategy, seed: int, number: int) -> None:
        """Come into sight with a recorded game, beside a rival's on the same fleet."""
        self._recorded = game.moves
        self.show([self._yours, rival], game.fleet, seed, number)
