"""The bases of instruments that play many games, and how the browser keeps their results."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from ...core.errors import BattleshipError
from ...experiments import Result
from ...experiments.runs import Experiment
from ...plots import charts
from . import fields, ui
from .instrument import Instrument
from .roster import Roster, StrategiesField, strategy_choice

_ZERO = ord("0")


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
    """A subclass gives `_steps` and `_findings`. Its `_rebuild` drops the results."""

    _running_news: ClassVar[str] = "Running."

    def _steps(self) -> Iterator[object]:
        """Check the inputs at once, and return the work that is left."""
        raise NotImplementedError

    def _findings(self) -> str:
        """What the games played so far show."""
        raise NotImplementedError

    def _run_button(self, label: str) -> ui.Widget:
        def run_or_halt() -> None:
            if self._job:
                self._halt()
            else:
                self._run()

        return ui.button(lambda: "Stop" if self._job else label, run_or_halt, main=True)

    def _run(self) -> None:
        self._check_ready()
        self._stop()
        steps = self._steps()

        def job() -> Iterator[object]:
            yield from steps
            self._say(self._findings())

        self._say(self._running_news)
        self._start(job())

    def _halt(self) -> None:
        self._stop()
        self._say(f"Stopped. {self._findings()}")


class Comparison(RunningInstrument):
    """Plays some strategies under some rules, in the `_experiment` that `_rebuild` makes."""

    _rules = fields.RulesField()
    _strategies = StrategiesField()
    _experiment: Experiment

    def __init__(self) -> None:
        super().__init__()
        self._roster = Roster()

    def _charted(self) -> list[Result]:
        return self._experiment.results

    def _histograms(self) -> str:
        tallies = [(result.strategy, result.tally) for result in self._charted()]
        return charts.histograms(tallies, len(self._rules.board.squares))

    def _means(self) -> str:
        return charts.intervals([(result.strategy, result.estimate) for result in self._charted()])

    def _strategy_row(self, labels: Sequence[str], names: ui.Get, change: ui.Set) -> ui.Widget:
        lists = (
            strategy_choice(f"{label} strategy", place, lambda: self._roster, names, change)
            for place, label in enumerate(labels)
        )
        return ui.row(*map(ui.wide, lists))
