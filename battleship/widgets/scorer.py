"""Score my fleet: how long the reader's fleet lasts, beside random ones."""

from collections.abc import Iterator

from ..core.dealing import deal
from ..core.fleets import Fleet
from ..core.game import Strategy
from ..experiments import Result
from ..experiments.comparing import percentile
from ..experiments.runs import Experiment
from ..notation import links
from ..plots import charts
from ..strategies.suspicious import edges_first
from .editor import FleetEditor
from .following import FleetFollower
from .parts import controls
from .parts.running import RunningInstrument, RunSize, fill_in, results_text
from .replay import Replay

_SHOOTERS: list[str | Strategy] = ["hunt-target", "density", "best", edges_first, "wary"]
_USUAL = RunSize(games=200, seed=1)


class ScoreMyFleet(FleetFollower, RunningInstrument):
    """Play five shooters against one fleet, and against random fleets for comparison.

    Args:
        fleet: An editor to follow, a fleet, or the name of one of the editor's presets.
        games: How many games each shooter plays against the fleet, and against random ones.
        seed: Fixes the random fleets and the shooters' dice.
    """

    _key = "scorer"
    _passing = ("mine", "random")
    _run_label, _running_news = "Score", "Scoring."

    def __init__(
        self,
        fleet: FleetEditor | Fleet | str = "Standard fleet",
        games: int = _USUAL.games,
        seed: int = _USUAL.seed,
    ) -> None:
        super().__init__(fleet)
        self._size = self._checked_size(games, seed)
        self._mine: Experiment | None = None
        self._random: Experiment | None = None
        self._replay = Replay("density", edges_first, fleet=self._editor, seed=self._size.seed)
        self._figures, self._means = controls.html(), controls.html()
        self._reset()
        self._lay_out(
            controls.row(self._run_button, self._games_entry),
            self._message,
            self._figures,
            controls.stage(self._means),
            self._replay,
        )

    def _reset(self) -> None:
        self._stop()
        self._mine = None
        self._say("How long will this fleet last? Press Score.")

    def _steps(self) -> Iterator[None]:
        fleet = self.fleet
        plan = (fleet.rules, *self._size)
        deal(fleet.rules)  # refuses ships that cannot be dealt for comparison
        kept = self._random  # moving a ship does not change how random fleets fare
        if not kept or (kept.rules, kept.games, kept.seed) != plan:
            kept = Experiment(_SHOOTERS, *plan)
        self._random = kept
        if self._mine is None:
            self._mine = Experiment(_SHOOTERS, *plan, [fleet])
        return _abreast(self._mine, self._random)

    def _verdict(self) -> str:
        own, random = self._mine, self._random
        if not (own and random) or min(own.played, random.played) < self._size.games:
            return "Press Score to carry on."
        easiest = min(own.results, key=lambda result: result.mean)
        return (
            f"Its worst enemy is {easiest.strategy}, which needs {easiest.mean:.1f} shots."
            " A percentile of 50 is ordinary; higher is better for you."
        )

    def _scores(self) -> list[tuple[Result, Result]]:
        own, random = self._mine, self._random
        if not (own and random and own.played and random.played):
            return []
        return list(zip(own.results, random.results, strict=True))

    def _redraw(self) -> None:
        super()._redraw()
        scores = self._scores()
        controls.show_if(scores, self._figures, self._means)
        ranks = {f"percentile, {a.strategy}": f"{percentile(a, b):.0f}" for a, b in scores}
        played = min((len(result.shots) for pair in scores for result in pair), default=0)
        self._figures.value = controls.readout(
            {**ranks, "games": f"{played} of {self._size.games}"}
        )
        self._means.value = charts.intervals(
            [(f"{a.strategy} (usually {b.estimate})", a.estimate) for a, b in scores],
            "shots to sink your fleet",
        )

    def _summary(self) -> str:
        means = (f"{own.strategy} {own.mean:.1f}" for own, _ in self._scores())
        games, seed = self._size
        return ", ".join(means) or f"not scored yet; {games} games, seed {seed}"

    def _own(self) -> links.State:
        runs = {} if self._job or not self._mine else {"mine": self._mine, "random": self._random}
        return {**self._size.state(), **{key: results_text(run) for key, run in runs.items()}}

    def _resume_own(self, state: links.State) -> None:
        self._size = self._size_in(state, _USUAL)
        self._reset()
        if state.get("mine", "").count("\n") == len(_SHOOTERS) - 1:  # a line for each
            fleet = self.fleet
            plan = (_SHOOTERS, fleet.rules, *self._size)
            self._random = fill_in(Experiment(*plan), state["random"])
            self._mine = fill_in(Experiment(*plan, [fleet]), state["mine"])
            self._say(self._verdict())

    def _state(self) -> links.State:
        return {**links.fleet_state(self.fleet), **self._size.state()}

    def _restore(self, state: links.State) -> None:
        size = self._size_in(state, _USUAL)
        self._restore_fleet(state)
        self._size = size


def _abreast(*runs: Experiment) -> Iterator[None]:
    """Play some experiments out, always taking a step of the one that is furthest behind."""
    while unfinished := [run for run in runs if run.played < run.games]:
        furthest_behind = min(unfinished, key=lambda run: run.played)
        yield next(furthest_behind.steps())
