"""Game after game, with a running score."""

import secrets
from itertools import chain, count

from ..core.dice import MAX_SEED, Dice, checked_seed
from ..core.errors import BattleshipError
from ..core.fleets import Fleet
from ..strategies.learning import Learner, learner
from .crowded import deals_fairly, some_fleet
from .engine import Match
from .levels import Setup


class Series:
    """Each game begins when its people have placed their fleets. The sides take turns to start.

    Args:
        setup: What is played.
        seed: Makes every game repeatable, and so open to anyone who knows it. Without one, fleets,
            dice and salt are drawn from `secrets`.

    Attributes:
        games: How many games came before this one.
        scores: For each opponent, each side's wins in those games.
        placed: The fleets placed for a game that has not begun.
        match: The game, once it has begun.
        last_fleet: The squares of the fleet that a person opened to the computer last game.
        learner: The learner, shown the person's fleet from each earlier game that it finished.

    >>> series = Series(seed=1)
    >>> series.place(series.random_fleet())
    >>> series.match.fire("G-9").square, len(series.match.history)
    (68, 2)
    """

    def __init__(self, setup: Setup | None = None, seed: int | str | None = None) -> None:
        self.seed = None if seed is None else checked_seed(seed)
        self.games = 0
        self.scores: dict[str, list[int]] = {}
        self.placed: list[Fleet] = []
        self.match: Match | None = None
        self.last_fleet: list[int] = []
        self.learner = learner
        self.setup = Setup()
        self.next_game(setup)

    @property
    def under_way(self) -> bool:
        """Whether a game has begun and not ended."""
        return self.match is not None and not self.match.over

    @property
    def unfinished(self) -> bool:
        """Whether `next_game` would drop something: a game under way, or a fleet placed for one."""
        return self.under_way or bool(self.placed)

    @property
    def turn(self) -> int:
        """The side that is next to place its fleet, or to fire."""
        return self.match.turn if self.match else len(self.placed)

    @property
    def score(self) -> list[int]:
        """Each side's wins, against this opponent. The joke does not count."""
        score = list(self.scores.get(self.setup.opponent, [0, 0]))
        if self.match and self.match.winner is not None and not self.setup.joke:
            score[self.match.winner] += 1
        return score

    @property
    def learned(self) -> Learner:
        """The learner as it will come to the next game. It sees a fleet once the game is over."""
        if self.match and self.match.over and self.setup.learns:
            return self.learner.shown(self.match.fleet(0, seen_by=1))
        return self.learner

    def forget(self) -> None:
        """Make the learner forget every fleet. A finished game is put away, with its fleet."""
        if self.under_way:
            raise BattleshipError("the learner can forget only between games")
        if self.match:
            self.next_game()
        self.learner = learner

    def next_game(self, setup: Setup | None = None) -> None:
        """Go back to placing fleets, perhaps with another setup. An unfinished game is dropped."""
        setup = setup or self.setup
        deals_fairly(setup.rules)  # these two refuse a fleet that cannot be hidden
        if not setup.two_people:
            setup.hide(0)
        if self.match:
            self.scores[self.setup.opponent] = self.score
            self.games += 1
            self.learner = self.learned
            if self.match.over and not self.setup.two_people:
                self.last_fleet = list(chain(*self.match.fleet(0, seen_by=1).placements))
        if setup.rules.board != self.setup.rules.board:
            self.last_fleet = []
        self.setup, self.placed, self.match = setup, [], None
        self._shuffles = count()

    def random_fleet(self) -> Fleet:
        """A fleet for a person, and another at each call. It tells nothing of the computer's."""
        return some_fleet(self.setup.rules, self._draw(f"shuffle {next(self._shuffles)}", MAX_SEED))

    def place(self, fleet: Fleet) -> None:
        """Take the next person's fleet, and begin the game if it is the last."""
        setup = self.setup
        if self.match:
            raise BattleshipError("this game has already begun")
        if fleet.rules != setup.rules:
            raise BattleshipError("the fleet was made for other rules than the game's")
        if setup.two_people and not self.placed:
            self.placed = [fleet]
            return
        seed, salt = self._draw("seed", MAX_SEED), f"{self._draw('salt', 2**128):032x}"
        fleets = [*self.placed, fleet] if setup.two_people else [fleet, setup.hide(seed)]
        first = self.games % 2
        self.match = Match(setup, fleets, seed, salt, first, (), self.last_fleet, self.learner)
        self.placed = []

    def _draw(self, purpose: str, bound: int) -> int:
        if self.seed is None:
            return secrets.randbelow(bound)
        return Dice("series", self.seed, self.games, purpose).below(bound)
