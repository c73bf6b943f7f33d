"""The advisor: a companion for a game on a real board.

Here are its controls. `advisor_position.py` has its state, and `advisor_counts.py` its figures.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..core.answers import Answer
from ..core.errors import BattleshipError, counted
from ..core.rules import Rules, as_rules
from ..inference.position import conceivable_answers, position_after
from ..inference.salvo import largest_salvo
from ..match import commentary, scenes
from ..notation import links
from ..notation.logs import answer_text, read_log, read_shots
from ..notation.positions import position_of, unnamed_hits
from ..notation.text import accounting, passed_over
from ..plots.scene import Scene
from .advisor_counts import ANY, OPPONENTS, chance_map, figures
from .advisor_painting import Painting
from .advisor_position import AdvisedPosition
from .parts import board_view, ui
from .parts.settings import edition_row, rule_settings

_OWN_RULES = "Set your own rules below, under Maps, log and rules."
_UNCHANGED = "Your game is unchanged"


class Advisor(AdvisedPosition):
    """Enter the answers heard in a game, and see the chance of a hit on every square.

    Args:
        log: The shots so far, listed or drawn.
        rules: The rules; by default the standard ones.

    Attributes:
        analysis: The latest count to have finished.
    """

    _key = "advisor"

    def __init__(self, log: str = "", rules: Rules | str | None = None) -> None:
        super().__init__()
        self._rules = as_rules(rules)
        drawn = read_shots(log, self._rules)
        self._log = tuple(drawn.log)
        self._count(at_once=True)
        self._announce(drawn.assumed)
        opening = zlib.crc32(links.write_link(self._linked()).encode())
        self._first_edition_key = f"advisor:{opening:08x}"
        playing = ui.when(lambda: not self._painting, self._playing_panel())
        new_game = ui.button("New game", lambda: self._open(()))
        desk = ui.desk(
            ui.column(playing, ui.when(lambda: self._painting, self._painting_panel())),
            self._message,
            ui.words(lambda: f"{commentary.ships_left(self._known)}."),
            ui.html(lambda: self._work.bar if self._work else ui.readout(figures(self.analysis))),
            self._usual_settings(),
            ui.row(ui.button("Paint a position", self._paint), new_game),
        )
        self._lay_out(
            desk,
            ui.fold("Maps, log and rules"),
            ui.row(ui.choice("Map of", self._maps, self._map_shown, self._pick_map)),
            ui.text_area("Log", 4, "E5 miss\nF6 hit\nF7 sunk Destroyer", self._in_box, self._type),
            ui.row(ui.button("Read the log", self._read)),
            rule_settings(lambda: self._rules, self._change_rules, "salvo"),
        )

    def _summary(self) -> str:
        return self.analysis.summary

    # Hearing an answer

    def _playing_panel(self) -> ui.Widget:
        def prompt() -> str:
            return "" if self._target is None else f"At {self._board.name(self._target)}:"

        def answer(result: str) -> ui.Widget:
            hear = partial(self._hear, result)
            return ui.button(result.title(), hear, main=True, disabled=lambda: self._target is None)

        def detail(place: int) -> ui.Widget:
            def label() -> str:
                return list(self._choices)[place]

            return ui.button(label, lambda: self._narrow(self._choices[label()]))

        sunk = ui.when(lambda: self._rules.announcement.sinkings, answer("sunk"))
        answers = ui.row(ui.words(prompt), answer("miss"), answer("hit"), sunk, self._undo_button)
        details = ui.when(lambda: self._choices, ui.row_for(lambda: self._choices, detail))
        view = board_view(self._scene, tap=self._aim)
        return ui.column(view, ui.styled(answers, "answers"), details)

    def _scene(self) -> Scene:
        marked = scenes.with_wrecks(self._known)
        scene = Scene(self._board, "Counting", log=marked)
        if not self._work:
            scene = chance_map(self.analysis, self._map, marked)
        rings = [] if self._target is None else [self._target]
        return replace(scene, rings=rings, tiles=[(square,) for square in self._aimed])

    def _hear(self, result: str) -> None:
        if (square := self._target) is None:
            return
        rules, log = self._rules, self._log
        answers = [
            answer
            for answer in conceivable_answers(self._known, square)
            if answer.result == result and not position_after(rules, [*log, answer]).hopeless
        ]
        if not answers:
            raise BattleshipError(
                f"shot {len(log) + 1} ({rules.board.name(square)} {result}) is impossible:"
                f" no fleet fits it and the shots before. {_UNCHANGED}"
            )
        self._narrow(answers)

    def _narrow(self, answers: list[Answer]) -> None:
        """Record the one answer left, or ask the next question that tells them apart."""
        board = self._board
        by_ship = len({answer.ship for answer in answers}) > 1
        self._choices = {}
        if len(answers) == 1:
            self._record(answers[0])
            return
        for answer in answers:
            label = str(answer.ship) if by_ship else board.span(answer.placement or ())
            self._choices.setdefault(label, []).append(answer)
        self._say("Which ship?" if by_ship else f"Where did {answers[0].ship} lie?")

    def _record(self, answer: Answer) -> None:
        log = (*self._log, answer)
        rest = [square for square in self._aimed if square != answer.square]
        if self._salvo_size:  # a shot of the reader's own takes the place of the salvo's last
            rest = rest[: len(self._aimed) - 1]
        try:
            with self._moving_on(f"Shot {len(log)}: {answer_text(answer, self._board)}."):
                self._change(log=log, aimed=rest)
        except BattleshipError as error:
            raise BattleshipError(f"{error}. {_UNCHANGED}") from None

    def _can_undo(self) -> bool:
        return bool(self._choices) or super()._can_undo()

    def _undo(self) -> None:
        if self._choices and self._target is not None:
            self._aim(self._target)
            return
        rules, log = self._rules, self._log
        super()._undo()
        self._typed = None
        if log and (rules, log[:-1]) == (self._rules, self._log) and not self._painting:
            self._aim(log[-1].square)
            self._say(f"Took back {answer_text(log[-1], rules.board)}. {self._message.text}")

    # A whole game at once: typed, or painted

    def _open(self, log: Sequence[Answer], news: str = "") -> None:
        """Take up a game. Painted hits that lack the name that the rules give are asked about."""
        unnamed = unnamed_hits(log, self._rules)
        with self._moving_on(news, new_game=True):
            self._change(log=tuple(a for a in log if a.square not in unnamed), aimed=unnamed)

    def _in_box(self) -> str:
        return self._log_text if self._typed is None else self._typed

    def _type(self, text: str) -> None:
        self._typed = None if text == self._log_text else text

    def _read(self) -> None:
        passed: list[str] = []
        with accounting(passed.extend):
            log, assumed = read_shots(self._in_box(), self._rules)
        self._open(log, f"Read {counted(len(log), 'shot')}.{passed_over(passed)} {assumed}".strip())
        self._typed = None

    def _painting_panel(self) -> ui.Widget:
        def painting() -> Painting:
            return self._painting or self._as_painted()  # a tap may come just after Done

        def type_sunk(text: str) -> None:
            painting().sunk = text

        view = board_view(lambda: painting().scene(), tap=lambda square: painting().tap(square))
        done = ui.button("Done", lambda: self._read_painting(painting()), main=True)
        hint = "if the marks leave a doubt"
        sunk = ui.text_area("Ships sunk", 1, hint, lambda: painting().sunk, type_sunk)
        buttons = ui.row(done, ui.button("Cancel", self._stop_painting))
        sunk = ui.when(lambda: self._rules.announcement.sinkings, sunk)
        return ui.column(ui.styled(view, "repeats"), buttons, sunk)

    def _as_painted(self) -> Painting:
        marks = Scene(self._board, log=scenes.with_wrecks(self._known)).results()
        return Painting(self._rules, marks | dict.fromkeys(self._unnamed, "hit"))

    def _paint(self) -> None:
        self._painting = self._painting or self._as_painted()
        self._announce()

    def _read_painting(self, painting: Painting) -> None:
        if painting.marks != self._as_painted().marks or painting.sunk.strip():
            self._open(*position_of(painting.marks, painting.sunk, self._rules))
        else:
            self._stop_painting()

    def _stop_painting(self) -> None:
        self._painting = None
        self._announce()

    # Settings

    def _usual_settings(self) -> ui.Widget:
        def sizes() -> list[str]:
            return [str(shots + 1) for shots in range(largest_salvo(self._rules))]

        def resize(shots: str) -> None:
            self._adjust(shots=shots)

        own = partial(self._say, _OWN_RULES)
        salvo = ui.choice("Shots this turn", sizes, lambda: str(self._salvo_size), resize)
        opponent = ui.choice("Opponent", OPPONENTS, lambda: self._opponent, self._pick_opponent)
        beside = opponent, ui.when(lambda: self._salvo_size, salvo)
        return edition_row("Edition", lambda: self._rules, self._change_rules, own, beside)

    def _adjust(self, **changes: object) -> None:
        """Change some settings, and keep what the reader has entered or painted."""
        self._change(**{"log": self._log, "painting": self._painting, **changes})

    def _maps(self) -> list[str]:
        return [ANY, *(ship.name for ship in self._rules.ships)]

    def _map_shown(self) -> str:
        return self._map if self._map in self._maps() else ANY  # until a slow count puts it right

    def _pick_map(self, name: str) -> None:
        self._map = name

    def _pick_opponent(self, opponent: str) -> None:
        # A salvo that is partly answered has been fired, so it stands.
        begun = len(self._aimed) < min(self._salvo_size, len(self.analysis.chances))
        self._adjust(opponent=opponent, aimed=self._aimed if begun else self._unnamed)

    def _change_rules(self, rules: Rules) -> None:
        painting = self._painting or (self._as_painted() if self._unnamed else None)
        painting = painting and painting.under(rules)
        shots = self._shots if rules.salvo == self._rules.salvo else 0
        try:  # through the text, since a square's number depends on the board
            with self._moving_on():
                log = tuple(read_log(self._log_text, rules))
                self._change(rules=rules, log=log, shots=shots, painting=painting)
        except BattleshipError as error:
            if not self._log:
                raise
            misfit = f"your shots do not fit those rules ({error}). Press New game first"
            raise BattleshipError(misfit) from None
