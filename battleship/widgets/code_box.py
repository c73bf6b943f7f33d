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
from .parts import controls
from .parts.code_editor import CodeEditor
from .parts.files import FileButton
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
    _passing, _swap_label = ("code",), "Bring mine back"
    _fewest_games = 2
    _stop_label = "Run"  # stopping has a button of its own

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
        self._replay = RecordedReplay(self._act(lambda: self._say(self._verdict())))
        self._resize(games, seed)
        act = self._act
        self._editor = CodeEditor(code, act(self._run_or_stop))
        self._editor.observe(lambda _: act(self._edited)(), "code")
        self._released_key = f"code:{zlib.crc32(code.encode()):08x}"
        # If Python does not answer a press of this class of button, the site restarts it.
        self._stop_button = controls.styled(controls.button("Stop", act(self._halt)), "stop")
        self._again = controls.button("Start again", act(self._start_again))
        self._author = controls.entry("Your name", lambda _: None)
        self._file = FileButton("Download", act(self._download))
        self._figures, self._means, self._printed = (controls.html() for _ in range(3))
        worst = controls.button("Replay worst game", act(self._replay_worst))
        self._lay_out(
            controls.stage(self._editor),
            controls.row(self._run_button, self._stop_button, self._games_entry, self._seed_entry),
            controls.split(controls.column(self._message, self._figures), self._means),
            self._printed,
            controls.row(worst, self._again, self._author, self._file),
            self._replay,
        )

    def _reset(self) -> None:
        self._rivals = Experiment(self._names, self._rules, *self._size)
        self._clear("")
        self._say("Which place will it take? Press Run, or Ctrl+Enter.")

    def _clear(self, code: str) -> None:
        self._stop()
        self._replay.hide()
        self._trial = Trial(_YOURS, code, self._rivals, self._limits)
        self._tried = code

    def _stop(self) -> None:
        super()._stop()
        if self._running:
            self._running.close()  # which ends the code's process

    @property
    def _stale(self) -> bool:
        """Whether there are results, and they belong to other code than is in the box."""
        trial = self._trial
        return bool(trial.result.shots or trial.fault) and self._editor.code != self._tried

    def _edited(self) -> None:
        if self._stale:
            self._replay.hide()
            self._say("The code has changed since the last run. Press Run, or Ctrl+Enter.")
        elif self._ranking():
            self._say(self._verdict())

    def _start_again(self) -> None:
        if self._editor.code != self._starter:
            self._replace(lambda: self._resume({**self._kept(), "code": self._starter}))
            self._say("This is the opening code. You can bring yours back.")

    def _download(self) -> None:
        """Without a name the file carries a checksum, so that a class's files still differ."""
        code = self._editor.code
        name = "-".join(re.findall(r"[^\s.\\/:*?\"<>|]+", self._author.value))
        self._file.download(f"{name[:60] or f'strategy-{zlib.crc32(code.encode()):08x}'}.py", code)

    def _run_or_stop(self) -> None:
        if not self._job:
            self._begin()

    def _steps(self) -> Iterator[None]:
        self._clear(self._editor.code)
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

    def _verdict(self) -> str:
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
        if self._stale:
            raise BattleshipError("the code has changed since the last run: press Run first")
        if not self._trial.worst:
            raise BattleshipError("there is no game to replay until your code has played one")
        number, game = self._trial.worst
        self._replay.show_moves(game, self._rivals.player(-1, number), self._rivals.seed, number)
        self._say(f"Below is game {number}, your worst, beside {self._names[-1]} on that fleet.")

    def _redraw(self) -> None:
        super()._redraw()
        trial, run, busy = self._trial, self._rivals, bool(self._job)
        line = trial.fault.line if trial.fault and self._editor.code == self._tried else None
        self._editor.locked, self._editor.blamed = busy, line or 0
        self._run_button.disabled = self._again.disabled = busy
        self._stop_button.disabled = not busy
        controls.mark_if(self._stale, "stale", self._figures, self._means, self._printed)
        ranking = self._ranking()
        own = self._own(ranking)
        self._figures.value = controls.readout(
            {
                "games played": f"{len(trial.result.shots):,} of {run.games:,}",
                "your place": f"{own.place} of {len(ranking)}" if own else "none",
                "your worst game": counted(trial.worst[1].shots, "shot") if trial.worst else "none",
            }
        )
        names = [_YOURS, *reversed(self._names)]  # a fixed order, so that each keeps its colour
        found = {standing.result.strategy: standing for standing in ranking}
        means = [
            (f"{found[name].place}. {name}", found[name].result.estimate)
            if name in found
            else (name, Result(name).estimate)
            for name in names
        ]
        self._means.value = charts.intervals(means)
        game = "last" if trial.fault else "first"
        self._printed.value = (
            f"<p>The start of what it printed in its {game} game:</p>"
            f'<div class="bs-printed" tabindex="0">{escape(trial.printed)}</div>'
        )
        controls.show_if(trial.printed, self._printed)

    def _summary(self) -> str:
        run, played = self._rivals, len(self._trial.result.shots)
        return f"against {', '.join(self._names)}; seed {run.seed}, {played} of {run.games} played"

    def _state(self) -> links.State:
        """The games and the seed. A link never holds code."""
        return self._size.state()

    def _restore(self, state: links.State) -> None:
        self._resize(*self._size_in(state, self._size))

    def _kept(self) -> links.State:
        return {**self._state(), "code": self._editor.code}

    def _resume(self, state: links.State) -> None:
        self._size, self._editor.code = self._size_in(state, self._size), state["code"]
        self._reset()

    def _upgrade(self, text: str) -> links.State:
        return {"code": text}
