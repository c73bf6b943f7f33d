"""A class's scores beside the strategies'."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ..core.dealing import deal
from ..core.errors import BattleshipError, counted, plural, whole_number
from ..core.rules import Rules, as_rules
from ..experiments import Estimate, Result
from ..experiments.comparing import cannot_tell, unpaired_gap, unsigned
from ..experiments.runs import Experiment
from ..notation import links
from ..notation.class_results import Sheet, read_sheet
from ..notation.text import accounting, decoded
from .parts import Field, FileButton, Role, fields, ui
from .parts.running import Comparison
from .parts.score_list import Reading, score_list
from .parts.settings import rule_settings

_LABELS = ("First", "Second", "Third")
_TOO_FEW, _PLENTY, _MOST_IN_A_LINK = 5, 100, 2000
_GAMES, _SEED = 1000, 1


class _ScoresField(Field[str]):
    """What is typed. A link leaves out pupils' names, and the order that might give them away."""

    def to_link(self, owner: "ClassResults") -> links.State:
        if owner._is_stale():
            raise BattleshipError("the scores have changed: press Compare first")
        if len(owner._class.shots) > _MOST_IN_A_LINK:
            raise BattleshipError(f"a link holds at most {_MOST_IN_A_LINK:,} scores")
        return {"scores": ",".join(map(str, sorted(owner._class.tally.elements())))}

    def from_link(self, owner: "ClassResults", state: links.State) -> str:
        if "scores" not in state:
            return owner._text
        rules = links.rules_from(state)
        limits = sum(rules.lengths), len(rules.board.squares)
        given = filter(None, state["scores"].split(","))
        return "\n".join(str(whole_number(score, "a score", *limits)) for score in given)


def _rows_field(now: Callable[["ClassResults"], set[int] | None]) -> Field[set[int]]:
    """The places of some rows of scores."""

    def read(_: object, text: str) -> set[int]:
        return {whole_number(row, "a row", 0, 10**9) for row in text.split()}

    return Field(Role.PROGRESS, "", read, lambda _, rows: " ".join(map(str, sorted(rows))), now)


class ClassResults(Comparison):
    """Paste how many shots each pupil took, and see the class beside three strategies.

    Args:
        rules: The rules that the class played by.
        strategies: The names of three built-in strategies.
    """

    _key = "results"
    _bring_back_label, _running_news = "Bring back the scores before", "The strategies are playing."
    _text = _ScoresField(Role.ASIDE)
    _column = Field[str](Role.ASIDE)
    # A doubted row that has been ticked is kept apart: under "flipped", it means one unticked.
    _flipped = _rows_field(lambda it: it._overruled - it._reading.doubted)
    _confirmed = _rows_field(lambda it: it._overruled & it._reading.doubted or None)
    _compared = fields.flag("yes", Role.PROGRESS, lambda it: it._is_read and bool(it._class.shots))

    def __init__(
        self,
        rules: Rules | str | None = None,
        strategies: Sequence[str] = ("scan", "parity-hybrid", "hunt-target"),
    ) -> None:
        super().__init__()
        self._reading: Reading = Reading()
        self._change(rules=as_rules(rules), strategies=list(map(self._roster.enrol, strategies)))
        figures, histograms, means, ticks = (
            ui.marked("stale", self._is_stale, results)
            for results in (
                ui.figures(self._figures),
                ui.html(self._histograms),
                ui.html(self._means),
                score_list(lambda: self._reading, self._flip),
            )
        )
        self._lay_out(
            *self._inputs(),
            ui.stage(ui.column(figures, histograms), ui.column(means, self._message)),
            ticks,
            ui.row(ui.button("Erase scores and names", self._ask_to_erase)),
            self._answers("Erase them"),
            ui.fold("Rules and strategies"),
            rule_settings(*self._setting("rules"), "edition"),
            self._strategy_row(_LABELS, lambda: self._strategies, self._pick_strategies),
        )

    def _inputs(self) -> list[ui.Widget]:
        """The box for scores, which is hidden once names are read in it; and the row below."""

        def has_names() -> bool:
            return self._is_read and self._reading.sheet.has_names

        def names_shown() -> bool:
            return self._reading.names_shown

        def columns() -> Sequence[str]:
            return self._reading.sheet.columns

        def column() -> str | None:
            return self._reading.sheet.column or None

        hint = "Numbers of shots, with or without names"
        self._box = ui.text_area("Scores", 5, hint, lambda: self._text, self._edit)
        choice = ui.choice("Column of shots", columns, column, self._pick_column)
        names = ui.toggle("Show names, or edit", "Hide names", names_shown, self._show_names)
        buttons = self._run_button("Compare"), FileButton("Open a file", self._upload, opens=True)
        return [
            ui.when(lambda: names_shown() or not has_names(), self._box),
            ui.row(*buttons, ui.when(has_names, names), ui.when(lambda: columns()[1:], choice)),
        ]

    @property
    def _is_read(self) -> bool:
        """Whether what is in the box is what was last read."""
        return self._text == self._reading.text

    @property
    def _overruled(self) -> set[int]:
        return self._reading.overruled if self._is_read else set()

    def _is_stale(self) -> bool:
        return bool(self._class.shots) and not self._is_read

    def _rebuild(self) -> None:
        """The scores stay in their box, to be checked against new settings afresh."""
        if len(self._strategies) != len(_LABELS):
            raise BattleshipError(f"name {len(_LABELS)} strategies, not {len(self._strategies)}")
        self._experiment = Experiment(self._strategies, self._rules, _GAMES, _SEED)
        deal(self._rules)  # refuses a fleet that cannot be dealt
        self._class = Result("the class")
        self._say("Check the rules, type or paste the scores, and press Compare.")

    def _load(self, state: links.State) -> None:
        """Kept scores are read again, with any names hidden, and compared if they had been."""
        super()._load(state)
        self._reading = Reading()
        with suppress(BattleshipError):  # Compare will say what is wrong
            self._read()
        self._reading.overruled = self._flipped - self._reading.doubted | self._confirmed
        if self._compared:
            self._run()

    def _follow_link(self, state: links.State) -> None:
        """A link's scores are compared at once. It need not give them, or the strategies."""
        super()._follow_link({"strategies": ",".join(self._strategies), **state})
        if "scores" in state:
            self._reading.sheet = Sheet()
            if self._text:
                self._run()

    def _pick_strategies(self, names: list[str]) -> None:
        compared = bool(self._class.shots)
        self._change(strategies=names)
        if compared:
            self._attempt(self._run)  # a fault in the scores is none of this setting's

    def _upload(self, data: bytes) -> None:
        other_sheets: list[str] = []
        with accounting(other_sheets.extend):
            text = decoded(data)
        read_sheet(text)  # a file that cannot be read must not replace what was typed
        self._replace_work(lambda: setattr(self, "_text", text))
        self._read()
        self._reading.other_sheets = other_sheets
        self._run()

    def _edit(self, text: str) -> None:
        self._text = text
        if self._is_stale():
            self._stop()
            self._say("The scores have changed since they were compared. Press Compare.")
        elif self._class.shots:
            self._run()

    def _show_names(self, shown: bool) -> None:
        self._reading.names_shown = shown

    def _pick_column(self, column: str) -> None:
        self._column, self._reading.overruled = column, set()
        self._attempt(self._run)

    def _flip(self, place: int) -> None:
        self._reading.overruled ^= {place}
        self._run()

    def _ask_to_erase(self) -> None:
        question = "Erase every score and name that this browser holds? That cannot be undone."
        self._confirm(question, self._erase)

    def _erase(self) -> None:
        self._load(self._steps_of(self._kept()))
        self._forget_history()
        self._say("This browser now holds no scores and no names.")

    def _read(self) -> None:
        if not self._is_read:
            self._reading = Reading(self._text)
        self._reading.sheet = Sheet()  # and it stays so if the text cannot be read
        self._reading.sheet = read_sheet(self._text, self._column)

    def _steps(self) -> Iterator[None]:
        self._class = Result("the class")  # old scores must not stand beside an error in new ones
        self._read()
        if not self._reading.sheet.rows:
            raise BattleshipError("several columns hold numbers; choose the column of shots")
        self._class.shots += self._reading.scores(self._rules)
        return self._experiment.steps()

    def _findings(self) -> str:
        size, results = len(self._class.shots), self._experiment.results
        if min(size, self._experiment.played) < _TOO_FEW:
            return f"It takes at least {_TOO_FEW} scores, and as many games, to compare means."
        words = [_comparison(self._class.estimate, result) for result in results]
        if size < _PLENTY:
            words.append(f"With only {size} scores, take these errors as a best case.")
        return " ".join(words)

    def _charted(self) -> list[Result]:
        return [self._class, *self._experiment.results]

    def _figures(self) -> dict[str, object]:
        tally, played = self._class.tally, self._experiment.played
        return {
            f"{plural(len(self._class.shots), 'score')} read": f"{len(self._class.shots):,}",
            "class mean": self._class.estimate if tally else "none",
            "best and worst": f"{min(tally)} and {max(tally)}" if tally else "none",
            f"{plural(played, 'game')} each, seed {_SEED}": f"{played:,}",
        }

    def _summary(self) -> str:
        return f"{counted(len(self._class.shots), 'score')} beside {', '.join(self._strategies)}"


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
