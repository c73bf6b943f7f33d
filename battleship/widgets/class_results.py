"""A class's scores beside the strategies'."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from ..core.dealing import deal
from ..core.errors import BattleshipError, counted, whole_number
from ..core.rules import Rules, as_rules
from ..experiments import Estimate, Result
from ..experiments.comparing import cannot_tell, unpaired_gap, unsigned
from ..experiments.runs import Experiment
from ..notation import links
from ..notation.class_results import NO_PUPIL, Sheet, read_sheet
from ..notation.text import accounting, decoded
from ..plots import charts
from ..strategies import STRATEGIES
from .parts import controls
from .parts.files import FileButton
from .parts.running import RunningInstrument, RunSize
from .parts.score_list import ScoreList
from .parts.settings import RuleSettings

_LABELS = ("First strategy", "Second strategy", "Third strategy")
_TOO_FEW, _PLENTY, _MOST_IN_A_LINK = 5, 100, 2000


class ClassResults(RunningInstrument):
    """Paste how many shots each pupil took, and see the class beside three strategies.

    Args:
        rules: The rules that the class played by.
        strategies: The names of three built-in strategies.
    """

    _key = "results"
    _passing = ("text", "column", "flipped", "confirmed", "compared")
    _swap_label = "Bring back the scores before"
    _run_label, _running_news = "Compare", "The strategies are playing."
    _size = RunSize(games=1000, seed=1)

    def __init__(
        self,
        rules: Rules | str | None = None,
        strategies: Sequence[str] = ("scan", "parity-hybrid", "hunt-target"),
    ) -> None:
        super().__init__()
        act = self._act
        self._settings = RuleSettings(act(self._set_rule), "edition")
        self._choices = [
            controls.choice(label, STRATEGIES, act(partial(self._pick, index)))
            for index, label in enumerate(_LABELS)
        ]
        self._box = controls.text_area("Scores", 5, "Numbers of shots, with or without names")
        self._sheet = Sheet()
        self._text_read, self._column = "", ""
        self._flipped: set[int] = set()  # the rows that the teacher has ticked or unticked
        self._other_sheets: list[str] = []
        self._columns = controls.choice("Column of shots", [], act(self._pick_column))
        self._list = ScoreList(act(self._flip))
        self._names_shown = controls.Toggle(act, "Show names, or edit", "Hide names")
        upload = FileButton("Open a file", act(self._upload), opens=True)
        self._figures, self._histograms, self._means = (controls.html() for _ in range(3))
        erase = controls.button("Erase scores and names", act(self._ask_to_erase))
        self._plan(as_rules(rules), strategies)
        self._lay_out(
            self._box,
            controls.row(self._run_button, upload, self._names_shown.button, self._columns),
            controls.stage(
                controls.column(self._figures, self._histograms),
                controls.column(self._means, self._message),
            ),
            self._list.box,
            controls.row(erase),
            self._question,
            controls.fold("Rules and strategies"),
            self._settings.box,
            controls.row(*(controls.styled(choice, "wide") for choice in self._choices)),
        )

    @property
    def _names(self) -> list[str]:
        return [name for name, _ in self._experiment.strategies]

    def _plan(self, rules: Rules, strategies: Sequence[str]) -> None:
        """Take new settings. The scores stay in their box, to be checked against them afresh."""
        if len(strategies) != len(_LABELS):
            raise BattleshipError(f"name {len(_LABELS)} strategies, not {len(strategies)}")
        experiment = Experiment(strategies, rules, *self._size)
        deal(rules)  # refuses a fleet that cannot be dealt
        self._stop()
        self._experiment, self._class = experiment, Result("the class")
        self._say("Check the rules, type or paste the scores, and press Compare.")

    def _set_rule(self, setting: str, text: str) -> None:
        if (rules := self._experiment.rules.replace(**{setting: text})) != self._experiment.rules:
            self._plan(rules, self._names)

    def _pick(self, index: int, name: str) -> None:
        names, shown = self._names, bool(self._class.shots)
        names[index] = name
        self._plan(self._experiment.rules, names)
        if shown:
            self._attempt(self._begin)  # a fault in the scores is none of this setting's

    def _upload(self, data: bytes) -> None:
        other_sheets: list[str] = []
        with accounting(other_sheets.extend):
            text = decoded(data)
        read_sheet(text)  # a file that cannot be read must not replace what was typed
        self._replace(lambda: setattr(self._box, "value", text))
        self._read()
        self._other_sheets = other_sheets
        self._begin()

    def _pick_column(self, column: str) -> None:
        self._column, self._flipped = column, set()
        self._attempt(self._begin)

    def _flip(self, row: int) -> None:
        self._flipped ^= {row}
        self._begin()

    def _ask_to_erase(self) -> None:
        question = "Erase every score and name that this browser holds? That cannot be undone."
        self._confirm(question, "Erase them", self._erase)

    def _erase(self) -> None:
        self._resume(self._steps_of(self._kept()))
        self._forget()
        self._say("This browser now holds no scores and no names.")

    @property
    def _stale(self) -> bool:
        return bool(self._class.shots) and self._box.value != self._text_read

    def _typed(self) -> None:
        self._act(self._edited)()

    def _edited(self) -> None:
        if self._stale:
            self._stop()
            self._say("The scores have changed since they were compared. Press Compare.")
        elif self._class.shots:
            self._begin()

    def _read(self) -> None:
        """Read the box. Ticks belong to the text that they were made on."""
        if self._box.value != self._text_read:
            self._text_read, self._flipped, self._other_sheets = self._box.value, set(), []
            self._names_shown.set(False)
        self._sheet = Sheet()
        self._sheet = read_sheet(self._text_read, self._column)

    def _steps(self) -> Iterator[None]:
        self._class = Result("the class")  # old scores must not stand beside an error in new ones
        self._read()
        if not self._sheet.rows:
            raise BattleshipError("several columns hold numbers; choose the column of shots")
        self._class.shots += _scores(self._sheet, self._flipped, self._experiment.rules)
        return self._experiment.steps()

    def _show_reading(self) -> None:
        sheet, shown = self._sheet, bool(self._names_shown)
        private = sheet.has_names and self._box.value == self._text_read
        controls.show_if(shown or not private, self._box)
        controls.show_if(private, self._names_shown.button)
        controls.show_if(len(sheet.columns) > 1, self._columns)
        self._columns.options = sheet.columns
        self._columns.value = sheet.column or None
        self._list.show(sheet, self._flipped, shown, self._other_sheets)

    def _verdict(self) -> str:
        size, results = len(self._class.shots), self._experiment.results
        if min(size, self._experiment.played) < _TOO_FEW:
            return f"It takes at least {_TOO_FEW} scores, and as many games, to compare means."
        words = [_comparison(self._class.estimate, result) for result in results]
        if size < _PLENTY:
            words.append(f"With only {size} scores, take these errors as a best case.")
        return " ".join(words)

    def _redraw(self) -> None:
        super()._redraw()
        self._show_reading()
        controls.mark_if(
            self._stale, "stale", self._figures, self._list.box, self._histograms, self._means
        )
        run, scores = self._experiment, self._class
        self._settings.show(run.rules)
        for choice, name in zip(self._choices, self._names, strict=True):
            choice.value = name
        tally, results = scores.tally, [scores, *run.results]
        self._figures.value = controls.readout(
            {
                "scores read": f"{len(scores.shots):,}",
                "class mean": scores.estimate if tally else "none",
                "best and worst": f"{min(tally)} and {max(tally)}" if tally else "none",
                f"games each, seed {run.seed}": f"{run.played:,}",
            }
        )
        tallies = [(result.strategy, result.tally) for result in results]
        self._histograms.value = charts.histograms(tallies, len(run.rules.board.squares))
        self._means.value = charts.intervals([(r.strategy, r.estimate) for r in results])

    def _summary(self) -> str:
        return f"{counted(len(self._class.shots), 'score')} beside {', '.join(self._names)}"

    def _state(self) -> links.State:
        """A link leaves out the pupils' names, and the order that might give them away."""
        if self._stale:
            raise BattleshipError("the scores have changed: press Compare first")
        if len(self._class.shots) > _MOST_IN_A_LINK:
            raise BattleshipError(f"a link holds at most {_MOST_IN_A_LINK:,} scores")
        return {
            **links.rules_state(self._experiment.rules),
            "strategies": ",".join(self._names),
            "scores": ",".join(map(str, sorted(self._class.tally.elements()))),
        }

    def _restore(self, state: links.State) -> None:
        rules = links.rules_from(state)
        limits = sum(rules.lengths), len(rules.board.squares)
        given = filter(None, state.get("scores", "").split(","))
        scores = [whole_number(score, "a score", *limits) for score in given]
        self._plan(rules, state.get("strategies", ",".join(self._names)).split(","))
        self._box.value, self._sheet = "\n".join(map(str, scores)), Sheet()
        if scores:
            self._begin()

    def _doubted(self) -> set[int]:
        """Rows whose ticks are kept apart, since under "flipped" they mean that one was removed."""
        return {at for at, row in enumerate(self._sheet.rows) if row.left_out == NO_PUPIL}

    def _kept(self) -> links.State:
        current = self._box.value == self._text_read
        confirmed = " ".join(map(str, sorted(self._flipped & self._doubted()))) * current
        return {
            **links.rules_state(self._experiment.rules),
            "strategies": ",".join(self._names),
            "text": self._box.value,
            "column": self._column,
            "flipped": " ".join(map(str, sorted(self._flipped - self._doubted()))) * current,
            **({"confirmed": confirmed} if confirmed else {}),
            "compared": "yes" * (current and bool(self._class.shots)),
        }

    def _resume(self, state: links.State) -> None:
        flipped, confirmed = (
            {whole_number(row, "a row", 0, 10**9) for row in state.get(key, "").split()}
            for key in ("flipped", "confirmed")
        )
        self._plan(links.rules_from(state), state["strategies"].split(","))
        self._box.value, self._column = state.get("text", ""), state.get("column", "")
        with suppress(BattleshipError):  # Compare will say what is wrong
            self._read()  # which hides any names
        self._flipped = flipped - self._doubted() | confirmed
        self._names_shown.set(False)
        if state.get("compared"):
            self._begin()


def _scores(sheet: Sheet, flipped: set[int], rules: Rules) -> list[int]:
    """The ticked scores. One that no game could give is a slip, or the rules are wrong."""
    least, most = sum(rules.lengths), len(rules.board.squares)
    scores: list[int] = []
    for index, row in enumerate(sheet.rows):
        if bool(row.left_out) == (index in flipped):
            if not least <= (shots := row.shots()) <= most:
                raise BattleshipError(
                    f"line {row.line} has a score of {shots}, but a game with these ships on this"
                    f" board takes {least} to {most} shots; mend it or untick it, or mend the rules"
                )
            scores += [shots] * row.times
    if not scores:
        raise BattleshipError("no score is ticked")
    return scores


def _comparison(pupils: Estimate, result: Result) -> str:
    """The class met other fleets than the strategy did, so the difference is unpaired."""
    if result.unfinished:
        games = counted(result.unfinished, "game")
        return f"{result.strategy} left {games} unfinished, so its mean is no fair comparison."
    gap = unpaired_gap(pupils, result.estimate)
    if not gap.clear_of_zero:
        return cannot_tell("the class", result.strategy, evidence="scores")
    way = "fewer" if gap.mean < 0 else "more"
    return f"The class took {unsigned(gap)} {way} shots than {result.strategy}."
