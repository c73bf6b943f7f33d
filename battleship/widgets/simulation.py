"""The paired simulation."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..core.dealing import deal
from ..core.errors import BattleshipError, counted, whole_number
from ..core.game import Strategy
from ..core.rules import Rules, as_rules
from ..experiments.comparing import cannot_tell, unsigned
from ..experiments.runs import Experiment
from ..notation import links
from ..plots import charts
from ..strategies import STRATEGIES
from .parts import controls
from .parts.files import FileButton
from .parts.roster import Roster, linked
from .parts.running import RunningInstrument, RunSize, fill_in, results_text
from .parts.settings import RuleSettings
from .replay_of_run import RunReplay

_USUAL = RunSize(games=2000, seed=1)
_FEW_GAMES = 30  # with fewer, the standard error is itself too rough to trust


class PairedSimulation(RunningInstrument):
    """Play two strategies on the same random fleets, and watch the evidence build up.

    Args:
        first: A built-in strategy's name, or a function.
        second: The same, for the strategy to compare with it.
        rules: By default the standard rules, with `reveal`.
        games: How many games each plays.
        seed: Fixes the fleets and the strategies' dice.
    """

    _key = "simulation"
    _passing = ("results", "game")
    _most_games = 200_000  # each redraw recounts them all

    def __init__(
        self,
        first: str | Strategy = "parity-then-finish",
        second: str | Strategy = "parity-hybrid",
        rules: Rules | str | None = None,
        games: int = _USUAL.games,
        seed: int = _USUAL.seed,
    ) -> None:
        super().__init__()
        self._strategies = Roster()
        self._replay = RunReplay(self._act(self._leave_game))
        size = self._checked_size(games, seed)
        self._plan([first, second], as_rules(rules or Rules(announce="reveal")), size)
        act = self._act
        self._choices = [
            controls.choice(label, self._strategies, act(partial(self._pick, index)))
            for index, label in enumerate(["First strategy", "Second strategy"])
        ]
        self._settings = RuleSettings(act(self._set_rule), "edition", "salvo")
        self._figures, self._histograms, self._means = (controls.html() for _ in range(3))
        self._csv = FileButton("Download CSV", act(self._download))
        self._lay_out(
            controls.desk(
                controls.column(self._histograms, self._means),
                controls.row(*(controls.styled(choice, "wide") for choice in self._choices)),
                controls.row(self._games_entry, self._seed_entry, self._run_button),
                self._message,
                self._figures,
            ),
            controls.row(
                controls.button("Second's best game", act(lambda: self._open_game(min))),
                controls.button("Second's worst game", act(lambda: self._open_game(max))),
                self._csv,
            ),
            controls.column(controls.fold("Rules"), self._settings.box),
            self._replay,
        )

    def _plan(self, strategies: Sequence[str | Strategy], rules: Rules, size: RunSize) -> None:
        experiment = Experiment(strategies, rules, size.games, size.seed)
        deal(rules)  # refuses a fleet that cannot be dealt
        for result, strategy in zip(experiment.results, strategies, strict=True):
            result.strategy = self._strategies.enrol(strategy)
        self._stop()
        self._experiment, self._size = experiment, size
        self._game: int | None = None
        self._replay.hide()  # its game belonged to the last run
        self._say("Which will win, and by how much? Press Run.")

    @property
    def _functions(self) -> list[Strategy]:
        return [function for _, function in self._experiment.strategies]

    def _reset(self) -> None:
        self._plan(self._functions, self._experiment.rules, self._size)

    def _pick(self, index: int, name: str) -> None:
        functions = self._functions
        functions[index] = self._strategies[name]
        self._plan(functions, self._experiment.rules, self._size)

    def _set_rule(self, setting: str, text: str) -> None:
        if (rules := self._experiment.rules.replace(**{setting: text})) != self._experiment.rules:
            self._plan(self._functions, rules, self._size)

    def _steps(self) -> Iterator[None]:
        if self._experiment.played == self._experiment.games:
            self._reset()
        return self._experiment.steps()

    def _verdict(self) -> str:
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

    def _open_game(self, extreme: Callable[..., int]) -> None:
        run = self._played()
        result = run.results[1]
        game = extreme(range(run.played), key=lambda i: result.shots[i] or float("inf"))
        self._show_game(game)
        which = "best" if extreme is min else "worst"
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

    def _redraw(self) -> None:
        super()._redraw()
        run = self._experiment
        first, second = run.results
        for choice, result in zip(self._choices, run.results, strict=True):
            choice.value = result.strategy
        self._settings.show(run.rules)
        figures = {
            "games played": f"{run.played:,} of {run.games:,}",
            "second − first, paired": second.minus(first) if run.played else "not run",
            "unfinished": f"{first.unfinished:,} and {second.unfinished:,}",
        }
        self._figures.value = controls.readout(figures)
        tallies = [(result.strategy, result.tally) for result in run.results]
        self._histograms.value = charts.histograms(tallies, len(run.rules.board.squares))
        self._means.value = charts.intervals([(r.strategy, r.estimate) for r in run.results])

    def _summary(self) -> str:
        run = self._experiment
        names = " against ".join(result.strategy for result in run.results)
        return f"{names}, seed {run.seed}, {run.played} of {run.games} games played"

    def _settings_state(self) -> links.State:
        run = self._experiment
        names = ",".join(result.strategy for result in run.results)
        game = {} if self._game is None else {"game": str(self._game)}
        return {**links.rules_state(run.rules), "strategies": names, **self._size.state(), **game}

    def _state(self) -> links.State:
        linked(result.strategy for result in self._experiment.results)
        return self._settings_state()

    def _restore(self, state: links.State) -> None:
        names = state.get("strategies", "").partition(",")[::2]
        self._take_up(names, state)

    def _take_up(self, strategies: Sequence[str | Strategy], state: links.State) -> None:
        size = self._size_in(state, _USUAL)
        game = whole_number(state.get("game", 0), "the game", 0, size.games - 1)
        self._plan(strategies, links.rules_from(state), size)
        if "game" in state:
            self._show_game(game)

    def _kept(self) -> links.State:
        state, run = self._settings_state(), self._experiment
        if any(result.strategy not in STRATEGIES for result in run.results):
            state.pop("game", None)  # the reader's function may be another by the next visit
            return state
        return {**state, "results": "" if self._job else results_text(run)}

    def _resume(self, state: links.State) -> None:
        self._take_up(self._strategies.listed(state["strategies"]), state)
        if fill_in(self._experiment, state.get("results", "")).played and self._game is None:
            self._say(self._verdict())
