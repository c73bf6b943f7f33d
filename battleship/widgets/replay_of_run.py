"""Replays that stay out of sight until another instrument opens one of its games."""

from collections.abc import Callable, Iterator, Sequence

from ..core.dice import Dice
from ..core.fleets import Fleet
from ..core.game import Game, Move, Strategy
from ..core.view import View
from .parts import ui
from .parts.draft import Draft
from .parts.roster import Roster
from .replay import Replay


class RunReplay(Replay):
    """A replay of one game of an experiment. It calls `changed` when it shows another game."""

    _moves_ships = False  # its fleet is the experiment's

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed: Callable[[], None] = lambda: None  # its owner is not yet ready to hear
        super().__init__("scan")
        self._changed = changed
        close = ui.button("Close the replay", self._close)
        self.children = [ui.styled(close, "close"), *self.children]
        ui.styled(self, "opened")
        self.hide()

    def _rebuild(self) -> None:
        super()._rebuild()
        self._changed()

    def show(
        self, strategies: Sequence[Strategy | str], fleet: Fleet, seed: int, game: int
    ) -> None:
        """Come into sight with this game."""
        self._roster = Roster()  # each game has its own learner, which must keep its name
        self._strategies = [self._roster.enrol(strategy) for strategy in strategies]
        self._draft, self._announce = Draft.of(fleet), fleet.rules.announce
        self._act(lambda: self._change(seed=seed, game=game))
        ui.show_if(True, self)

    def _close(self) -> None:
        self.hide()
        self._changed()

    def hide(self) -> None:
        """Stop, and go out of sight."""
        self._stop()
        ui.show_if(False, self)


class RecordedReplay(RunReplay):
    """A replay of moves already made. It runs no code, and so cannot change its fleet or seed."""

    def _folded(self) -> list[ui.Widget]:
        return []

    def show_moves(self, game: Game, rival: Strategy, seed: int, number: int) -> None:
        """Come into sight with a recorded game, beside a rival's on the same fleet."""

        def yours(view: View, dice: Dice) -> Iterator[Move]:
            return iter(game.moves)

        self.show([yours, rival], game.fleet, seed, number)
