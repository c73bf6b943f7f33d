"""Seeded runs. Game i depends on the seed and i alone, however the work is shared out."""

import time
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..core.dealing import deal
from ..core.dice import checked_seed
from ..core.errors import BattleshipError, counted, whole_number
from ..core.fleets import Fleet, require_fleet, trusted_fleet
from ..core.game import Game, Strategy, play, shots_a_turn
from ..core.rules import Rules, as_rules
from ..hiders import Hider, hider_named
from ..notation.spreadsheets import csv_text
from ..strategies import batch, named
from ..strategies.learning import MEMORY, Learner
from .results import Result, Shots

MAX_GAMES = 10_000_000
MAX_WORKERS = 61  # the most that Windows allows
_STEP_SECONDS = 0.1
_BATCH_SECONDS = 0.4  # longer, since a batch is the cheaper the larger it is
_FIRST_BATCH = 250


class WorkerDied(BattleshipError):
    """A worker's process ended in the middle of a run. The games recorded before then stand."""


class Experiment:
    """Some strategies, each to play the same games. `results` fills in as `steps` is run."""

    def __init__(
        self,
        strategies: Sequence[str | Strategy],
        rules: Rules,
        games: int,
        seed: int,
        fleets: Hider | Sequence[Fleet] = deal,
    ) -> None:
        if not strategies:
            raise BattleshipError("name at least one strategy")
        self.strategies = [named(strategy) for strategy in strategies]
        self.rules = rules
        self.games = whole_number(games, "the number of games", 1, MAX_GAMES)
        self.seed = checked_seed(seed)
        if not callable(fleets):
            if not fleets:
                raise BattleshipError("there are no fleets to play against")
            fleets = [_under(rules, require_fleet(fleet)) for fleet in fleets]
        self._fleets = fleets
        self.results = [Result(name, salvo=shots_a_turn(rules)) for name, _ in self.strategies]

    @property
    def played(self) -> int:
        """How many games every strategy has played."""
        return min(len(result.shots) for result in self.results)

    def trim(self) -> None:
        """After an interruption, drop any games that only some of the strategies have recorded."""
        played = self.played
        for result in self.results:
            del result.shots[played:]

    def fleet(self, game: int) -> Fleet:
        """The fleet of one game."""
        if callable(self._fleets):
            return _under(self.rules, require_fleet(self._fleets(self.rules, self.seed, game)))
        return self._fleets[game % len(self._fleets)]

    def player(self, strategy: int, game: int) -> Strategy:
        """A strategy as it comes to one game. A learner has been shown the fleets before it."""
        _, player = self.strategies[strategy]
        if isinstance(player, Learner):
            return player.shown(*map(self.fleet, range(game)[-MEMORY:]))
        return player

    def game(self, strategy: int, game: int) -> Game:
        """One game again, in full."""
        return play(self.player(strategy, game), self.fleet(game), self.seed, game)

    def csv(self) -> str:
        """A row for each game, numbered from 0. An unfinished game's cell says so."""
        games = enumerate(zip(*(result.shots for result in self.results), strict=False))
        rows = ([game, *(count or "unfinished" for count in shots)] for game, shots in games)
        return csv_text(["game", *(result.strategy for result in self.results)], rows)

    def steps(self, workers: int = 1) -> Iterator[None]:
        """Play the games, pausing a few times a second with `results` up to date."""
        workers = whole_number(workers, "the number of workers", 1, MAX_WORKERS)
        if workers > 1:
            yield from self._share(workers)
        size = _FIRST_BATCH if all(self._scorers) else batch.batch_size(self.rules)
        while games := range(self.played, self.games)[:size]:
            start = time.monotonic()
            self._record(self._play(games, deadline=start + _STEP_SECONDS))
            if all(self._scorers):
                size = self._pace(len(games), time.monotonic() - start)
            yield

    @cached_property
    def _scorers(self) -> list[batch.Scorer | None]:
        return [batch.scorer_for(strategy, self.rules) for _, strategy in self.strategies]

    def _pace(self, games: int, seconds: float) -> int:
        """How many games make a step short enough to stop, yet long enough to be worth taking."""
        wanted = _BATCH_SECONDS if any(self._scorers) else _STEP_SECONDS
        growth = min(wanted / (seconds or 1e-9), 16)
        return max(1, min(int(games * growth), batch.batch_size(self.rules)))

    def _play(self, games: range, deadline: float = float("inf")) -> Shots:
        """Each strategy's shots in these games, or in as many as there is time for."""
        shots: Shots = [[] for _ in self.strategies]
        one_by_one = [number for number, scorer in enumerate(self._scorers) if not scorer]
        if self._fleets is deal and not one_by_one:
            numbered = batch.dealt(self.rules, self.seed, games)
        else:
            fleets = []
            for game in games:
                fleets.append(self.fleet(game))
                for number in one_by_one:
                    played = play(self.player(number, game), fleets[-1], self.seed, game)
                    shots[number].append(played.shots if played.finished else None)
                if time.monotonic() > deadline:
                    break
            if not any(self._scorers):
                return shots
            games, numbered = games[: len(fleets)], batch.catalogue(self.rules).numbered(fleets)
        for number, scorer in enumerate(self._scorers):
            if scorer:
                fired = batch.shots_fired(scorer, numbered, self.seed, games)
                shots[number] = (fired >= 0).sum(axis=0).tolist()
        return shots

    def _record(self, shots: Shots) -> None:
        for result, more in zip(self.results, shots, strict=True):
            result.shots.extend(more)

    def _share(self, workers: int) -> Iterator[None]:
        from concurrent.futures import BrokenExecutor

        from .workers import Unshareable, shared  # late, as a browser has no processes

        try:
            for shots in shared(self._play, range(self.played, self.games), workers, self._pace):
                self._record(shots)
                yield
        except BrokenExecutor:
            raise WorkerDied("a worker process died; try again with one worker") from None
        except Unshareable:
            warnings.warn(
                "workers cannot reach a strategy or hider that is defined in a notebook, so one"
                " process is playing every game; to use more, import it from a .py file",
                stacklevel=4,
            )


def _under(rules: Rules, fleet: Fleet) -> Fleet:
    """A fleet moved to these rules, and checked again unless only the announcement differs."""
    if fleet.rules == rules:
        return fleet
    if fleet.rules.board != rules.board:
        raise BattleshipError(f"a fleet is for {fleet.rules.board}, but the board is {rules.board}")
    same = (fleet.rules.ships, fleet.rules.touching) == (rules.ships, rules.touching)
    return trusted_fleet(rules, fleet.placements) if same else Fleet(rules, fleet.placements)


def experiment_of(
    strategies: Sequence[str | Strategy],
    rules: Rules | str | None,
    games: int,
    seed: int,
    fleets: str | Hider | Fleet | Iterable[Fleet],
) -> Experiment:
    """The experiment that the arguments of `simulate` describe."""
    if len(strategies) == 1 and isinstance(strategies[0], list | tuple):
        strategies = tuple(strategies[0])
    hiding: Hider | list[Fleet]
    if isinstance(fleets, str):
        hiding = hider_named(fleets)
    elif callable(fleets):
        hiding = fleets
    elif isinstance(fleets, Iterable) and not isinstance(fleets, Fleet):
        hiding = [require_fleet(fleet) for fleet in fleets]
    else:
        hiding = [require_fleet(fleets)]
    if rules is None and not callable(hiding) and hiding:
        rules = hiding[0].rules
    return Experiment(strategies, as_rules(rules), games, seed, hiding)


def simulate(
    *strategies: str | Strategy,
    rules: Rules | str | None = None,
    games: int = 1000,
    seed: int = 0,
    fleets: str | Hider | Fleet | Iterable[Fleet] = deal,
    workers: int = 1,
) -> list[Result]:
    """Play each strategy on the same fleets, and return a result for each.

    `density`, `best` and `Suspicious` players are played thousands of games at a time, with the
    same shots. If it is interrupted, it warns and returns the games played so far.

    `learner` comes to each game having been shown the fleets of the games before it.

    Args:
        strategies: Names of built-in strategies, or functions.
        rules: The rules, or a board such as "8x8". By default those of the first of `fleets`, or
            else the standard ones.
        games: How many games each plays.
        seed: Fixes the fleets and the strategies' dice.
        fleets: A hider or its name, a fleet, or a list of fleets to take in turn. Uniform fleets
            by default.
        workers: How many processes to use. The results do not depend on it.

    >>> simulate("scan", games=100, seed=1)
    [scan: 87.9 ± 1.1 shots in 100 games]
    """
    experiment = experiment_of(strategies, rules, games, seed, fleets)
    try:
        for _ in experiment.steps(workers):
            pass
    except (KeyboardInterrupt, WorkerDied) as stop:
        experiment.trim()
        if not experiment.played:
            raise
        why = f": {stop}" if isinstance(stop, WorkerDied) else ""
        warnings.warn(f"interrupted after {counted(experiment.played, 'game')}{why}", stacklevel=2)
    return experiment.results
