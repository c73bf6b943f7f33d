"""The code box: write a strategy, and see where it stands."""

import re
import time
import zlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from html import escape

from ..classroom.trials.faults import Limits
from ..classroom.trials.ranking import Standing, default_rivals, standings
from ..classroom.trials.trial import Trial
from ..core.errors import BattleshipError, counted, whole_number
from ..core.rules import Rules, as_rules
from ..experiments import Result
from ..experiments.comparing import cannot_tell, unsigned
from ..experiments.runs import Experiment
from ..notation import links
from ..plots import charts
from .parts import Field, FileButton, Role, fields, ui
from .parts.code_editor import CodeEditor
from .parts.running import RunningInstrument
from .replay_of_run import RecordedReplay

STARTER = """\
def strategy(view, dice):
    beside = view.board.neighbours
    near = [s for s in view.unfired if view.unresolved & set(beside[s])]
    choices = near or view.unfired
    return dice.choice(choices)
"""
_YOURS = "yours"
_STEP_SECONDS = 0.2


class CodeBox(RunningInstrument):
    """Write a strategy, and play it on the same fleets as the built-in ones.

    Args:
        code: The code to start from. The browser keeps the reader's changes to it.
        rivals: The names of the built-in strategies to set it beside.
        rules: By default the standard rules.
        games: How many games each plays.
        seed: Fixes the fleets and the strategies' dice.
        seconds: The time that the code is allowed for one game.
    """

    _key = "code"
    _bring_back_label, _first_edition_field = "Bring mine back", "code"
    _games = fields.number("the number of games", usual=200, least=2, most=10_000)
    _seed = fields.number("the seed", usual=1)
    _code = Field[str](Role.ASIDE)  # a link never holds code
    _author = Field[str](Role.ASIDE, write=lambda _, name: name or None)

    def __init__(
        self,
        code: str = STARTER,
        rivals: Sequence[str] = (),
        rules: Rules | str | None = None,
        games: int = 200,
        seed: int = 1,
        seconds: int = 2,
    ) -> None:
        super().__init__()
        self._starter = code
        self._names, self._rules = list(rivals) or default_rivals(), as_rules(rules)
        self._limits = Limits(whole_number(seconds, "the seconds for a game", 1, 600))
        self._running: Generator[None, None, None] | None = None
        self._replay = RecordedReplay(lambda: self._act(lambda: self._say(self._findings())))
        self._change(games=games, seed=seed, code=code)
        self._kin = self._first_edition_key = f"code:{zlib.crc32(code.encode()):08x}"
        self._editor = CodeEditor(code, self._edit, self._run)
        run = ui.button("Run", self._run, main=True, disabled=self._is_busy)
        # If Python does not answer a press of this class of button, the site restarts it.
        stop = ui.styled(ui.button("Stop", self._halt, disabled=lambda: not self._job), "stop")
        size = ui.entry("Games", *self._setting("games")), ui.entry("Seed", *self._setting("seed"))
        results = ui.figures(self._figures), ui.html(self._means), ui.html(self._printed)
        figures, means, printed = (ui.marked("stale", self._is_stale, each) for each in results)
        worst = ui.button("Replay worst game", self._replay_worst)
        again = ui.button("Start again", self._start_again, disabled=self._is_busy)
        self._file = FileButton("Download", self._download)
        self._lay_out(
            ui.stage(self._editor),
            ui.row(run, stop, *size),
            ui.split(ui.column(self._message, figures), means),
            ui.when(lambda: self._trial.printed, printed),
            ui.row(worst, again, ui.entry("Your name", *ui.attribute(self, "_author")), self._file),
            self._replay,
        )

    def _follow_link(self, state: links.State) -> None:
        """What a link leaves out stays as it is, and so do the results if it changes nothing."""
        now = self._linked()
        if (wanted := {key: state.get(key, now[key]) for key in now}) != now:
            super()._follow_link(wanted)

    def _rebuild(self) -> None:
        self._rivals = Experiment(self._names, self._rules, self._games, self._seed)
        self._clear("")
        self._say("Which place will it take? Press Run, or Ctrl+Enter.")

    def _clear(self, code: str) -> None:
        self._replay.hide()
        self._trial = Trial(_YOURS, code, self._rivals, self._limits)
        self._tried = code

    def _stop(self) -> None:
        super()._stop()
        if self._running:
            self._running.close()  # which ends the code's process

    def _is_busy(self) -> bool:
        return bool(self._job)

    def _is_stale(self) -> bool:
        """Whether there are results, and they belong to other code than is in the box."""
        trial = self._trial
        return bool(trial.result.shots or trial.fault) and self._code != self._tried

    def _edit(self, code: str) -> None:
        self._code = code
        if self._is_stale():
            self._replay.hide()
            self._say("The code has changed since the last run. Press Run, or Ctrl+Enter.")
        elif self._ranking():
            self._say(self._findings())

    def _start_again(self) -> None:
        if self._code != self._starter:
            self._replace_work(lambda: self._change(code=self._starter))
            self._say("This is the opening code. You can bring yours back.")

    def _download(self) -> None:
        """Without a name the file carries a checksum, so that a class's files still differ."""
        code = self._code
        name = "-".join(re.findall(r"[^\s.\\/:*?\"<>|]+", self._author))
        self._file.download(f"{name[:60] or f'strategy-{zlib.crc32(code.encode()):08x}'}.py", code)

    def _steps(self) -> Iterator[None]:
        self._clear(self._code)
        self._running = self._play()
        return self._running

    def _play(self) -> Generator[None, None, None]:
        trial, rivals = self._trial, self._rivals.steps()  # their games are kept between runs
        pause = time.monotonic() + _STEP_SECONDS
        with closing(trial.steps()) as games:
            for _ in games:
                while self._rivals.played < len(trial.result.shots):
                    next(rivals)
                if time.monotonic() > pause:
                    yield
                    pause = time.monotonic() + _STEP_SECONDS
        if fault := trial.fault:
            where = f"Line {fault.line}, “{trial.blamed}”" if fault.line else "Your code stopped"
            raise BattleshipError(f"{where}: {fault.reason}")

    def _ranking(self) -> list[Standing]:
        """The ranking over the games so far. Code with a fault has no place."""
        played = len(self._trial.result.shots)
        if self._trial.fault or played < 2:
            return []
        rivals = [rival.first(played) for rival in self._rivals.results]
        return standings([self._trial.result, *(r for r in rivals if not r.unfinished)])

    def _own(self, ranking: list[Standing]) -> Standing | None:
        return next((s for s in ranking if s.result is self._trial.result), None)

    def _findings(self) -> str:
        ranking = self._ranking()
        if not (own := self._own(ranking)):
            return "There are too few games to give it a place."
        words = [f"Yours takes place {own.place} of {len(ranking)}."]
        place = ranking.index(own)
        neighbours = [other for at, other in enumerate(ranking) if abs(at - place) == 1]
        for other in neighbours:
            if other.result not in own.level:
                gap = own.result.minus(other.result)
                size, way = unsigned(gap), "more" if gap.mean > 0 else "fewer"
                words.append(f"It needs {size} shots {way} than {other.result.strategy}.")
        if own.level:
            names = " or ".join(result.strategy for result in own.level)
            words.append(cannot_tell("it", names))
        return " ".join(words)

    def _replay_worst(self) -> None:
        if self._is_stale():
            raise BattleshipError("the code has changed since the last run: press Run first")
        if not self._trial.worst:
            raise BattleshipError("there is no game to replay until your code has played one")
        number, game = self._trial.worst
        self._replay.show_moves(game, self._rivals.player(-1, number), self._rivals.seed, number)
        self._say(f"Below is game {number}, your worst, beside {self._names[-1]} on that fleet.")

    def _redraw(self) -> None:
        fault = self._trial.fault if self._code == self._tried else None
        self._editor.code, self._editor.locked = self._code, self._is_busy()
        self._editor.blamed = (fault and fault.line) or 0
        self._standings = self._ranking()
        super()._redraw()

    def _figures(self) -> dict[str, str]:
        trial, own = self._trial, self._own(self._standings)
        return {
            "games played": f"{len(trial.result.shots):,} of {self._games:,}",
            "your place": f"{own.place} of {len(self._standings)}" if own else "none",
            "your worst game": counted(trial.worst[1].shots, "shot") if trial.worst else "none",
        }

    def _means(self) -> str:
        names = [_YOURS, *reversed(self._names)]  # a fixed order, so that each keeps its colour
        found = {standing.result.strategy: standing for standing in self._standings}
        means = [
            (f"{found[name].place}. {name}", found[name].result.estimate)
            if name in found
            else (name, Result(name).estimate)
            for name in names
        ]
        return charts.intervals(means)

    def _printed(self) -> str:
        game = "last" if self._trial.fault else "first"
        text = f'<div class="bs-printed" tabindex="0">{escape(self._trial.printed)}</div>'
        return f"<p>The start of what it printed in its {game} game:</p>{text}"

    def _summary(self) -> str:
        run, played = self._rivals, len(self._trial.result.shots)
        return f"against {', '.join(self._names)}; seed {run.seed}, {played} of {run.games} played"
