"""The base of instruments that play many games: run, stop, games, seed, and those in a link."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from ...core.dice import checked_seed
from ...core.errors import BattleshipError, whole_number
from ...experiments.runs import Experiment
from ...notation import links
from . import controls
from .instrument import Instrument

_ZERO = ord("0")


class RunSize(NamedTuple):
    """How many games to play, and the seed that fixes them."""

    games: int
    seed: int

    def state(self) -> links.State:
        """These as a link holds them."""
        return {"games": str(self.games), "seed": str(self.seed)}


def results_text(run: Experiment | None) -> str:
    """A run's shot counts, as the browser keeps them: a line a strategy, and a character a game."""
    if not (run and run.played):
        return ""
    return "\n".join("".join(chr(_ZERO + (n or 0)) for n in r.shots) for r in run.results)


def fill_in(run: Experiment, text: str) -> Experiment:
    """A run that has not begun, with the games that `results_text` wrote."""
    lines = text.split("\n") if text else [""] * len(run.results)
    if len(lines) != len(run.results) or max(map(len, lines)) > run.games:
        raise BattleshipError("its results do not fit its settings")
    for result, line in zip(run.results, lines, strict=True):
        result.shots += [ord(letter) - _ZERO or None for letter in line]
    return run


class RunningInstrument(Instrument):
    """A subclass gives `_reset`, `_steps` and `_verdict`, and lays out the controls that it wants.

    Every run starts in `_begin`, and every change of games or seed ends in `_reset`.
    """

    _run_label: ClassVar[str] = "Run"
    _stop_label: ClassVar[str] = "Stop"
    _running_news: ClassVar[str] = "Running."
    _fewest_games: ClassVar[int] = 1
    _most_games: ClassVar[int] = 10_000
    _size: RunSize

    def __init__(self) -> None:
        super().__init__()
        act = self._act
        self._run_button = controls.button(self._run_label, act(self._run_or_stop), main=True)
        self._games_entry = controls.entry("Games", act(lambda n: self._resize(n, self._size.seed)))
        self._seed_entry = controls.entry("Seed", act(lambda n: self._resize(self._size.games, n)))

    def _reset(self) -> None:
        """Stop, and drop the results, since something that they depend on has changed."""
        raise NotImplementedError

    def _steps(self) -> Iterator[object]:
        """Check the inputs at once, and return the work that is left."""
        raise NotImplementedError

    def _verdict(self) -> str:
        """What the games played so far show."""
        raise NotImplementedError

    def _checked_size(self, games: object, seed: object) -> RunSize:
        limits = self._fewest_games, self._most_games
        return RunSize(whole_number(games, "the number of games", *limits), checked_seed(seed))

    def _size_in(self, state: links.State, usual: RunSize) -> RunSize:
        return self._checked_size(state.get("games", usual.games), state.get("seed", usual.seed))

    def _resize(self, games: object, seed: object) -> None:
        if (size := self._checked_size(games, seed)) != getattr(self, "_size", None):
            self._size = size
            self._reset()

    def _begin(self) -> None:
        self._block()
        self._stop()
        steps = self._steps()

        def run() -> Iterator[object]:
            yield from steps
            self._say(self._verdict())

        self._say(self._running_news)
        self._start(run())

    def _halt(self) -> None:
        if self._job:
            self._stop()
            self._say(f"Stopped. {self._verdict()}")

    def _run_or_stop(self) -> None:
        if self._job:
            self._halt()
        else:
            self._begin()

    def _redraw(self) -> None:
        self._run_button.description = self._stop_label if self._job else self._run_label
        self._games_entry.value = str(self._size.games)
        self._seed_entry.value = str(self._size.seed)
