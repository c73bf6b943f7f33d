"""The paired simulation."""

import time
from collections.abc import Callable, Iterator

from ..core.dealing import deal
from ..core.errors import BattleshipError, counted, whole_number
from ..core.game import Strategy
from ..core.rules import Rules, as_rules
from ..experiments.comparing import cannot_tell, unsigned
from ..experiments.runs import Experiment
from ..strategies import STRATEGIES
from .parts import Field, FileButton, Role, fields, ui
from .parts.running import Comparison, fill_in, results_text
from .parts.settings import rule_settings
from .replay_of_run import RunReplay

_FEW_GAMES = 30  # with fewer, the standard error is itself too rough to trust
_KEEP_EVERY = 1.0  # seconds, during a run


def _read_game(simulation: "PairedSimulation", text: str | None) -> int | None:
    """The number of the game in the replay, if that is open."""
    return None if text is None else whole_number(text, "the game", 0, simulation._games - 1)


class PairedSimulation(Comparison):
    """Play two strategies on the same random fleets, and watch the evidence build up.

    Args:
        first: A built-in strategy's name, or a function.
        second: The same, for the strategy to compare with it.
        rules: By default the standard rules, with `reveal`.
        games: How many games each plays.
        seed: Fixes the fleets and the strategies' dice.
    """

    _key = "simulation"
    # Each redraw recounts all the games, which is what limits their number.
    _games = fields.number("the number of games", usual=2000, least=1, most=200_000)
    _seed = fields.number("the seed", usual=1)
    # What a reader's function did is not kept, since it may be another by the next visit.
    _game = Field(Role.PLACE, None, _read_game, now=lambda it: it._game if it._built_in else None)
    _results = Field[str](Role.PROGRESS, now=lambda it: it._results_text if it._built_in else None)

    def __init__(
        self,
        first: str | Strategy = "parity-then-finish",
        second: str | Strategy = "parity-hybrid",
        rules: Rules | str | None = None,
        games: int = 2000,
        seed: int = 1,
    ) -> None:
        super().__init__()
        self._next_keep = 0.0
        self._replay = RunReplay(lambda: self._act(self._leave_game))
        rules = as_rules(rules or Rules(announce="reveal"))
        names = [self._roster.enrol(first), self._roster.enrol(second)]
        self._change(rules=rules, strategies=names, games=games, seed=seed)
        size = ui.entry("Games", *self._setting("games")), ui.entry("Seed", *self._setting("seed"))
        desk = ui.desk(
            ui.column(ui.html(self._histograms), ui.html(self._means)),
            self._strategy_row(["First", "Second"], *self._setting("strategies")),
            ui.row(*size, self._run_button("Run")),
            self._message,
            ui.figures(self._figures),
        )
        best = ui.button("Second's best game", lambda: self._open_game("best", min))
        worst = ui.button("Second's worst game", lambda: self._open_game("worst", max))
        self._csv = FileButton("Download CSV", self._download)
        settings = rule_settings(*self._setting("rules"), "edition", "salvo")
        folded = ui.column(ui.fold("Rules"), settings)
        self._lay_out(desk, ui.row(best, worst, self._csv), folded, self._replay)

    @property
    def _built_in(self) -> bool:
        return all(name in STRATEGIES for name in self._strategies)

    @property
    def _results_text(self) -> str:
        if not self._job or time.monotonic() > self._next_keep:
            self._results = results_text(self._experiment)
            self._next_keep = time.monotonic() + _KEEP_EVERY
        return self._results

    def _rebuild(self) -> None:
        whole_number(len(self._strategies), "the number of strategies", 2, 2)
        functions = [self._roster[name] for name in self._strategies]
        self._experiment = Experiment(functions, self._rules, self._games, self._seed)
        deal(self._rules)  # refuses a fleet that cannot be dealt
        for result, name in zip(self._experiment.results, self._strategies, strict=True):
            result.strategy = name
        played = fill_in(self._experiment, self._results).played
        self._replay.hide()  # its game belonged to the last run
        self._say(self._findings() if played else "Which will win, and by how much? Press Run.")
        if self._game is not None:
            self._show_game(self._game)

    def _steps(self) -> Iterator[None]:
        if self._experiment.played == self._games:
            self._change()
        return self._experiment.steps()

    def _findings(self) -> str:
        first, second = self._experiment.results
        gap = second.minus(first)
        if gap.clear_of_zero:
            better = first if gap.mean > 0 else second
            words = f"{better.strategy} needs fewer shots, by {unsigned(gap)}."
        else:
            words = cannot_tell(first.strategy, second.strategy)
        if self._experiment.played < _FEW_GAMES:
            words += " With so few games, the error is only a rough guide."
        for result in (first, second):
            if result.unfinished:
                games = counted(result.unfinished, "game")
                words += f" {result.strategy} left {games} unfinished; the means leave them out."
        return words

    def _played(self) -> Experiment:
        if not self._experiment.played:
            raise BattleshipError("there are no games yet: press Run first")
        return self._experiment

    def _open_game(self, which: str, extreme: Callable[..., int]) -> None:
        run = self._played()
        result = run.results[1]
        game = extreme(range(run.played), key=lambda i: result.shots[i] or float("inf"))
        self._show_game(game)
        self._say(f"Below is game {game}, the {which} for {result.strategy}.")

    def _show_game(self, game: int) -> None:
        self._game, run = game, self._experiment
        players = [run.player(number, game) for number in range(len(run.strategies))]
        self._replay.show(players, run.fleet(game), run.seed, game)
        self._say(f"Below is game {game} of this run.")

    def _leave_game(self) -> None:
        if self._game is not None:
            self._game = None
            self._say("The replay below has been changed, and is no longer a game of this run.")

    def _download(self) -> None:
        self._csv.download("battleship-shots.csv", self._played().csv())

    def _figures(self) -> dict[str, object]:
        played, (first, second) = self._experiment.played, self._experiment.results
        return {
            "games played": f"{played:,} of {self._games:,}",
            "second − first, paired": second.minus(first) if played else "not run",
            "unfinished": f"{first.unfinished:,} and {second.unfinished:,}",
        }

    def _summary(self) -> str:
        names, played = " against ".join(self._strategies), self._experiment.played
        return f"{names}, seed {self._seed}, {played} of {self._games} games played"
