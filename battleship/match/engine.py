"""One game between two sides, who fire in turn."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from ..core.answers import Answer
from ..core.board import Square
from ..core.errors import BattleshipError
from ..core.fleets import Fleet, trusted_fleet
from ..core.game import shooters_dice
from ..core.referee import Referee
from ..core.rules import Ship
from ..core.view import View, view_after
from ..strategies import named
from ..strategies.learning import Learner, learner
from .commitment import digest_of, opening_of
from .gunner import Gunner, remembering
from .levels import LEVELS, Setup


class Secrets(NamedTuple):
    """What a saved game must hold, and no player may see."""

    fleets: tuple[Fleet, ...]
    seed: int
    salt: str


class Match:
    """Side 0 is a person. Side 1 is another, or else the computer, which replies at once.

    Args:
        setup: What is played.
        fleets: Each side's own fleet.
        seed: Fixes the computer's dice.
        salt: Goes into the commitment, so that its hash gives nothing away.
        first: The side that fires first.
        shots: Both sides' shots so far, in order, if the game is being resumed.
        last_fleet: The squares of the fleet that the person opened after the last game.
        learner: The learner as earlier games have left it, if it is the opponent.

    Attributes:
        views: What each side knows of the other's fleet.
        history: Each shot's side, with its answer.
        salvoes: For each side, how many shots were in each of its salvoes.
        winner: The side that has won, if one has.
        resigned: Whether the loser gave up.
        commitment: The hash of side 1's fleet.
    """

    def __init__(
        self,
        setup: Setup,
        fleets: Sequence[Fleet],
        seed: int,
        salt: str,
        first: int = 0,
        shots: Iterable[Square | str] = (),
        last_fleet: Sequence[Square] = (),
        learner: Learner = learner,
    ) -> None:
        if [fleet.rules for fleet in fleets] != [setup.rules, setup.hidden_rules]:
            raise BattleshipError("a game needs two fleets, both made for its rules")
        self.setup, self.first = setup, first
        self._fleets, self._seed, self._salt = tuple(fleets), seed, salt
        self._referees = [Referee(fleet) for fleet in fleets]
        self.views = View(setup.rules), View(setup.rules)
        self.history: list[tuple[int, Answer]] = []
        self.salvoes: tuple[list[int], list[int]] = [], []
        self._turn, self._salvo_starts = first, [0]
        self.salvo_size = self._full_salvo()
        self.winner: int | None = None
        self.resigned = False
        self.commit(setup.rules.ships)
        self._gunner: Gunner | None = None
        if not setup.two_people:
            level = LEVELS[setup.opponent]
            strategy = learner if setup.learns else named(level.strategy)[1]
            strategy = remembering(strategy, last_fleet if level.remembers else ())
            self._gunner = Gunner(strategy, self.views[1], shooters_dice(seed, 0))
        for shot in shots:
            square = self.fresh(shot)
            if self._gunner and self.turn == 1:
                self._gunner.recall(square)
            self._shoot(square)
        self._reply()

    @property
    def turn(self) -> int:
        """The side to fire next."""
        return self._turn

    @property
    def shots_left(self) -> int:
        """How many more shots the side to fire has, before it hears any answer."""
        view = self.views[self.turn]
        return min(self.salvo_size - len(view.pending), len(view.unfired))

    @property
    def shots(self) -> list[Square]:
        """Both sides' shots in order, with any that are yet to be answered."""
        pending = [square for view in self.views for square in view.pending]
        return [*(answer.square for _, answer in self.history), *pending]

    @property
    def latest(self) -> list[tuple[int, Answer]]:
        """The answers to the last salvo that a person fired, and the computer's since."""
        starts = (start for start in reversed(self._salvo_starts) if start < len(self.history))
        people = (s for s in starts if self.setup.two_people or self.history[s][0] == 0)
        return self.history[next(people, 0) :]

    @property
    def over(self) -> bool:
        """Whether the game has been won."""
        return self.winner is not None

    @property
    def opening(self) -> str:
        """The text whose hash is the commitment. It is given only when the game is over."""
        self.fleet(1, seen_by=0)  # which refuses until then
        return self._opening

    def commit(self, ships: Sequence[Ship]) -> None:
        """Commit to side 1's fleet under these names, which in a saved game may be former ones."""
        hidden = self._fleets[1]
        rules = hidden.rules.replace(ships=ships[: len(hidden.placements)])  # the joke is one short
        self._opening = opening_of(trusted_fleet(rules, hidden.placements), self._salt)
        self.commitment = digest_of(self._opening)

    def before_reply(self) -> "Match | None":
        """The game as it looked before the computer's latest reply, if it has just made one.

        It is only for showing: nothing may be fired in it.
        """
        reply = sum(side for side, _ in self.latest)
        if self.setup.two_people or self.resigned or not reply:
            return None
        earlier, view = copy(self), view_after(self.setup.rules, self.views[1].log[:-reply])
        earlier.views, earlier.history = (self.views[0], view), self.history[:-reply]
        earlier.winner = None
        return earlier

    def fleet(self, side: int, seen_by: int) -> Fleet:
        """A side's fleet, which the other side may see only when the game is over."""
        if side != seen_by and not self.over:
            raise BattleshipError("that fleet stays hidden until the game is over")
        return self._fleets[side]

    def secrets(self) -> Secrets:
        """For saving the game. A front never shows them."""
        return Secrets(self._fleets, self._seed, self._salt)

    def fire(self, square: Square | str) -> Answer:
        """Fire for the person whose turn it is. A slip or repeat is an error, and costs no turn.

        Until a salvo is complete, the answer's result is "pending".
        """
        view, square = self.views[self.turn], self.fresh(square)
        heard = len(view.log)
        self._shoot(square)
        answers = {answer.square: answer for answer in view.log[heard:]}
        self._reply()
        return answers.get(square, Answer(square, "pending"))

    def withdraw(self, square: Square | str) -> None:
        """Take back a shot from a salvo that is not yet complete."""
        view = self.views[self.turn]
        if (square := view.board.square(square)) not in view.pending:
            raise BattleshipError(f"{view.board.name(square)} is not in this salvo")
        view.withdraw(square)

    def resign(self) -> None:
        """The person whose turn it is gives up."""
        self._check_under_way()
        self.winner, self.resigned = 1 - self.turn, True

    def _check_under_way(self) -> None:
        if self.over:
            raise BattleshipError("the game is over")

    def fresh(self, given: Square | str) -> Square:
        """The square meant, or an error that says why the side to fire may not choose it."""
        self._check_under_way()
        view = self.views[self.turn]
        if (square := view.board.square(given)) in view.board.land:
            raise BattleshipError(f"{view.board.name(square)} is land")
        if square in view.pending:
            raise BattleshipError(f"{view.board.name(square)} is already in this salvo")
        if square in view.fired:
            result = "hit" if square in view.hits else "miss"
            raise BattleshipError(
                f"you have already fired at {view.board.name(square)}: a {result}"
            )
        return square

    def _full_salvo(self) -> int:
        salvo, struck = self.setup.rules.salvo, self.views[1 - self.turn].hits
        if isinstance(salvo, int):
            return salvo
        return sum(not struck.issuperset(place) for place in self._fleets[self.turn].placements)

    def _shoot(self, square: Square) -> None:
        """Add a shot to the salvo. If that completes it, answer them all, and pass the turn."""
        side, view = self.turn, self.views[self.turn]
        view.aim(square)
        if self.shots_left:
            return
        hits_before = len(view.hits)
        self.salvoes[side].append(len(view.pending))
        while view.pending and not self.over:
            view.hear(answer := self._referees[1 - side].fire(view.pending[0]))
            self.history.append((side, answer))
            if view.all_sunk:  # out of reach in the joke
                self.winner = side
        self._salvo_starts.append(len(self.history))
        earned = len(view.hits) - hits_before if self.setup.rules.again else 0
        if earned and view.unfired and not self.over:
            self.salvo_size = earned
        else:
            # In the joke a person can run out of squares, and the computer then fires on.
            self._turn = 1 - side if self.views[1 - side].unfired or self.over else side
            self.salvo_size = self._full_salvo()

    def _reply(self) -> None:
        while self._gunner and self.turn == 1 and not self.over:
            self._shoot(self._gunner.aim())
