"""Score my fleet: how long the reader's fleet lasts, beside random ones."""

from collections.abc import Iterator

from battleship.core.dealing import deal
from battleship.core.fleets import Fleet
from battleship.core.game import Strategy
from battleship.experiments import Result
from battleship.experiments.comparing import percentile
from battleship.experiments.runs import Experiment
from battleship.plots import charts
from battleship.strategies.suspicious import edges_first
from battleship.widgets.editor import FleetEditor
from battleship.widgets.following import FleetFollower
from battleship.widgets.parts import Field, Role, fields, ui
from battleship.widgets.parts.running import RunningInstrument, fill_in, results_text
from battleship.widgets.replay import Replay

_SHOOTERS: list[str | Strategy] = ["hunt-target", "density", "best", edges_first, "wary"]


class ScoreMyFleet(FleetFollower, RunningInstrument):
    """Play five shooters against one fleet, and against random fleets for comparison.

    Args:
        fleet: An editor to follow, a fleet, or the name of one of the editor's presets.
        games: How many games each shooter plays against the fleet, and against random ones.
        seed: Fixes the random fleets and the shooters' dice.
    """

    _key = "scorer"
    _running_news, _moves_ships = "Scoring.", False
    _games = fields.number("the number of games", usual=200, least=1, most=10_000)
    _seed = fields.number("the seed", usual=1)
    _mine = Field[str](Role.PROGRESS, now=lambda it: it._results_text(it._own_run))
    _random = Field[str](Role.PROGRESS, now=lambda it: it._results_text(it._random_run))

    def __init__(
        self, fleet: FleetEditor | Fleet | str = "Standard fleet", games: int = 200, seed: int = 1
    ) -> None:
        super().__init__(fleet)
        self._random_run: Experiment | None = None
        self._change(games=games, seed=seed)
        self._lay_out(
            ui.row(self._run_button("Score"), ui.entry("Games", *self._setting("games"))),
            self._message,
            ui.when(self._scores, ui.figures(self._figures)),
            ui.when(self._scores, ui.stage(ui.html(self._means))),
            Replay("density", edges_first, fleet=self._editor, seed=self._seed),
        )

    def _results_text(self, run: Experiment | None) -> str | None:
        """A run's results, as they are kept."""
        return results_text(run) if self._own_run else None

    def _rebuild(self) -> None:
        self._own_run: Experiment | None = None
        if self._mine.count("\n") == len(_SHOOTERS) - 1:  # results were kept: a line for each
            plan = (_SHOOTERS, self.fleet.rules, self._games, self._seed)
            self._random_run = fill_in(Experiment(*plan), self._random)
            self._own_run = fill_in(Experiment(*plan, [self.fleet]), self._mine)
            self._say(self._findings())
        else:
            self._say("How long will this fleet last? Press Score.")
        super()._rebuild()

    def _steps(self) -> Iterator[None]:
        plan = (self.fleet.rules, self._games, self._seed)
        deal(self.fleet.rules)  # refuses ships that cannot be dealt for comparison
        random = self._random_run  # moving a ship does not change how random fleets fare
        if not random or (random.rules, random.games, random.seed) != plan:
            random = self._random_run = Experiment(_SHOOTERS, *plan)
        self._own_run = self._own_run or Experiment(_SHOOTERS, *plan, [self.fleet])
        return _abreast(self._own_run, random)

    def _findings(self) -> str:
        own, random = self._own_run, self._random_run
        if not (own and random) or min(own.played, random.played) < self._games:
            return "Press Score to carry on."
        easiest = min(own.results, key=lambda result: result.mean)
        return (
            f"Its worst enemy is {easiest.strategy}, which needs {easiest.mean:.1f} shots."
            " A percentile of 50 is ordinary; higher is better for you."
        )

    def _scores(self) -> list[tuple[Result, Result]]:
        """For each shooter, its result against this fleet and against random ones."""
        own, random = self._own_run, self._random_run
        if not (own and random and own.played and random.played):
            return []
        return list(zip(own.results, random.results, strict=True))

    def _figures(self) -> dict[str, str]:
        ranks = {f"percentile, {a.strategy}": f"{percentile(a, b):.0f}" for a, b in self._scores()}
        played = min(len(result.shots) for pair in self._scores() for result in pair)
        return {**ranks, "games": f"{played} of {self._games}"}

    def _means(self) -> str:
        means = [(f"{a.strategy} (usually {b.estimate})", a.estimate) for a, b in self._scores()]
        return charts.intervals(means, "shots to sink your fleet")

    def _summary(self) -> str:
        means = (f"{own.strategy} {own.mean:.1f}" for own, _ in self._scores())
        return ", ".join(means) or f"not scored yet; {self._games} games, seed {self._seed}"


def _abreast(*runs: Experiment) -> Iterator[None]:
    """Play some experiments out, always taking a step of the one that is furthest behind."""
    while unfinished := [run for run in runs if run.played < run.games]:
        furthest_behind = min(unfinished, key=lambda run: run.played)
        yield next(furthest_behind.steps())
