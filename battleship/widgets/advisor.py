"""The advisor: a companion for a game on a real board."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ..core.answers import Answer
from ..core.board import Square
from ..core.errors import BattleshipError, counted, quoted, whole_number
from ..core.rules import Rules, as_rules
from ..core.view import view_after
from ..inference import Analysis
from ..inference.position import conceivable_answers, position_after
from ..inference.salvo import largest_salvo
from ..inference.steps import result_of
from ..match import scenes
from ..notation import links
from ..notation.logs import answer_text, read_log, read_shots, write_log
from ..notation.positions import Drawn
from ..notation.text import accounting, passed_over
from ..plots.scene import Scene
from .advisor_counts import (
    ANY,
    DICE,
    OPPONENTS,
    Advice,
    Log,
    advice,
    afloat,
    caveat,
    chance_map,
    figures,
)
from .advisor_painting import Painting
from .parts import controls
from .parts.instrument import Instrument
from .parts.settings import EditionList, RuleSettings
from .parts.views import BoardView
from .parts.work import Work

_UNCHANGED = "Your game is unchanged"


class Advisor(Instrument):
    """Enter the answers heard in a game, and see the chance of a hit on every square.

    Args:
        log: The shots so far, listed or drawn.
        rules: The rules; by default the standard ones.

    Attributes:
        analysis: The latest count to have finished.
    """

    _key = "advisor"
    _passing, _moves = ("target", "map", "typed", "aimed", "shots", "painting"), "log"

    def __init__(self, log: str = "", rules: Rules | str | None = None) -> None:
        super().__init__()
        rules = as_rules(rules)
        self._shown, self._turn_size = ANY, 0  # 0: as many shots as the rules allow
        self._opponent = self._counted_for = DICE
        self._written: str | None = None
        self._work: Work[Advice] | None = None
        act = self._act
        self._painting = Painting(act, self._painted)
        drawn = read_shots(log, rules)
        self._set_position(rules, tuple(drawn.log), [])
        self._advise(*result_of(advice(self._heard, rules, self._shots(rules), DICE)))
        self._announce(drawn.assumed)
        self._view = BoardView(tap=act(self._aim))
        self._prompt, self._figures, self._afloat = (controls.html() for _ in range(3))
        self._results = {
            result: controls.button(result.title(), act(partial(self._hear, result)), main=True)
            for result in ("miss", "hit", "sunk")
        }
        self._details, self._detail_buttons = controls.row(), list[controls.Widget]()
        self._maps = controls.choice("Map of", [], act(self._pick_map))
        self._opponents = controls.choice("Opponent", OPPONENTS, act(self._pick_opponent))
        self._log = controls.text_area("Log", 4, "E5 miss\nF6 hit\nF7 sunk Destroyer")
        self._settings = RuleSettings(act(self._change_rule), "salvo")
        own = act(lambda: self._say("Set your own rules below, under Maps, log and rules."))
        self._edition = EditionList("Edition", act(self._change_rule), own)
        self._sizes = controls.choice("Shots this turn", [], act(self._resize_salvo))
        opening = zlib.crc32(links.write_link(self._state()).encode())
        self._released_key = f"advisor:{opening:08x}"
        self._playing = controls.column(
            self._view,
            controls.styled(
                controls.row(self._prompt, *self._results.values(), self._undo_button), "answers"
            ),
            self._details,
        )
        self._lay_out(
            controls.desk(
                controls.column(self._playing, self._painting.box),
                self._message,
                self._afloat,
                self._figures,
                controls.row(self._edition.field, self._opponents, self._sizes),
                controls.row(
                    controls.button("Paint a position", act(self._paint)),
                    controls.button("New game", act(lambda: self._open((), self._rules))),
                ),
            ),
            controls.fold("Maps, log and rules"),
            controls.row(self._maps),
            self._log,
            controls.row(controls.button("Read the log", act(self._read))),
            self._settings.box,
        )

    def _shots(self, rules: Rules) -> int:
        """How long a salvo to advise, or 0 if the rules have none."""
        most = largest_salvo(rules)
        return 0 if rules.salvo == 1 else min(self._turn_size or most, most)

    def _set_position(self, rules: Rules, log: Log, salvo: Sequence[Square]) -> None:
        self._rules, self._heard, self._known = rules, log, view_after(rules, log)
        self._salvo = [square for square in salvo if square not in self._known.fired]
        self._target = next(iter(self._salvo), None)
        self._choices: dict[str, list[Answer]] = {}
        self._painting.open = False

    def _take_up(
        self,
        log: Log,
        rules: Rules,
        news: str = "",
        salvo: Sequence[Square] = (),
        opponent: str = "",
    ) -> None:
        """Go to a position, perhaps amid a salvo. A slow count goes on while the reader does."""
        opponent = opponent or self._opponent
        work = Work(advice(log, rules, 0 if salvo else self._shots(rules), opponent))
        self._stop()
        self._opponent = opponent
        self._set_position(rules, log, salvo)
        self._work = work
        if work.result:
            self._advise(*work.result)
        else:
            self._start(self._finish(work, news))
        self._announce(news)

    def _finish(self, work: Work[Advice], news: str) -> Iterator[None]:
        try:
            yield from work.slices()
        except BattleshipError as error:
            entered, known = write_log(self._heard, self._rules.board), self.analysis
            # Go back at once: a job that ended later would put its own news in the error's place.
            self._opponent, shots = self._counted_for, self._shots(known.rules)
            self._set_position(known.rules, known.log, [])
            self._advise(*result_of(advice(known.log, known.rules, shots, self._opponent)))
            self._written, self._log.value = write_log(known.log, known.rules.board), entered
            raise BattleshipError(
                f"{error}. This is the last position counted, and Log holds what you entered"
            ) from None
        assert work.result
        busy = self._target is not None or self._painting.open
        self._advise(*work.result)
        if not busy or self._target is None:
            self._announce(news)

    def _advise(self, analysis: Analysis, salvo: list[Square]) -> None:
        self.analysis, self._work, self._counted_for = analysis, None, self._opponent
        if self._shown not in analysis.by_ship:
            self._shown = ANY
        self._salvo = self._salvo or salvo
        if analysis.best is None:
            self._salvo, self._target = [], None
        elif self._target is None:
            self._target = next(iter(self._salvo), analysis.best)

    def _announce(self, news: str) -> None:
        board, then = self._rules.board, "Then say what you heard."
        if self._salvo:
            words = f"The salvo: {board.names(self._salvo)}. Enter the answers in the order given."
        elif self._work:
            words = "Counting. You need not wait: tap a square, and say what you heard."
        elif self._target is None:
            words = f"Every ship has sunk, in {counted(len(self._heard), 'shot')}."
        else:
            words = f"Fire at {board.name(self._target)}, or tap the square that you chose. {then}"
        if not self._work and (self.analysis.best is not None or not self.analysis.exact):
            words += f" {caveat(self.analysis)}"
        self._say(f"{news} {words}".strip())

    def _open(
        self, log: Sequence[Answer], rules: Rules, news: str = "", opponent: str = ""
    ) -> None:
        if self._heard and (self._heard, self._rules) != (tuple(log), rules):
            news += " Undo brings back the game before."
        self._take_up(tuple(log), rules, news, opponent=opponent)

    def _aim(self, square: Square) -> None:
        name = self._rules.board.name(square)
        if square in self._rules.board.land:
            raise BattleshipError(f"{name} is land")
        if square in self._known.fired:
            raise BattleshipError(f"you have already fired at {name}; Undo takes shots back")
        self._target, self._choices = square, {}
        self._say(f"What did you hear at {name}?")

    def _hear(self, result: str) -> None:
        if (square := self._target) is None:
            return
        rules, log = self._rules, self._heard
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
        board = self._rules.board
        by_ship = len({answer.ship for answer in answers}) > 1
        self._choices = {}
        if len(answers) == 1:
            self._record(answers[0])
            return
        for answer in answers:
            label = str(answer.ship) if by_ship else board.span(answer.placement or ())
            self._choices.setdefault(label, []).append(answer)
        self._say("Which ship?" if by_ship else f"Where did {answers[0].ship} lie?")

    def _pick_detail(self, number: int) -> None:
        choices = list(self._choices.values())
        if number < len(choices):  # a late tap finds none
            self._narrow(choices[number])

    def _record(self, answer: Answer) -> None:
        log = (*self._heard, answer)
        # A shot of the reader's own takes the place of the salvo's last.
        rest = [square for square in self._salvo if square != answer.square][: len(self._salvo) - 1]
        news = f"Shot {len(log)}: {answer_text(answer, self._rules.board)}."
        try:
            self._take_up(log, self._rules, news, rest)
        except BattleshipError as error:
            raise BattleshipError(f"{error}. {_UNCHANGED}") from None

    def _can_undo(self) -> bool:
        return bool(self._choices) or super()._can_undo()

    def _undo(self) -> None:
        if self._choices and self._target is not None:
            self._aim(self._target)
            return
        rules, log = self._rules, self._heard
        super()._undo()
        self._written = None
        if log and (rules, log[:-1]) == (self._rules, self._heard) and not self._painting.open:
            self._aim(log[-1].square)
            self._say(f"Took back {answer_text(log[-1], rules.board)}. {self._message.text}")

    def _read(self) -> None:
        passed: list[str] = []
        with accounting(passed.extend):
            log, assumed = read_shots(self._log.value, self._rules)
        news = f"Read {counted(len(log), 'shot')}.{passed_over(passed)} {assumed}"
        self._open(log, self._rules, news.strip())
        self._written = None

    def _paint(self) -> None:
        if not self._painting.open:
            self._painting.begin(self._rules, scenes.with_wrecks(self._known))
        self._say(self._painting.how)

    def _painted(self, drawn: Drawn | None) -> None:
        if drawn:
            self._open(drawn.log, self._rules, drawn.assumed)
        else:
            self._painting.open = False
            self._announce("")

    def _pick_map(self, name: str) -> None:
        self._shown = name

    def _pick_opponent(self, opponent: str) -> None:
        # A salvo that is partly answered has been fired, so it stands.
        begun = len(self._salvo) < min(self._shots(self._rules), len(self.analysis.chances))
        self._take_up(self._heard, self._rules, "", self._salvo if begun else (), opponent)

    def _resize_salvo(self, shots: str) -> None:
        self._turn_size = int(shots)
        self._take_up(self._heard, self._rules)

    def _change_rule(self, setting: str, text: str) -> None:
        rules, self._turn_size = self._rules.replace(**{setting: text}), 0
        try:  # through the text, since a square's number depends on the board
            self._take_up(tuple(read_log(write_log(self._heard, self._rules.board), rules)), rules)
        except BattleshipError as error:
            if not self._heard:
                raise
            raise BattleshipError(
                f"your shots do not fit those rules ({error}). Press New game first"
            ) from None

    def _redraw(self) -> None:
        rules, board, target = self._rules, self._rules.board, self._target
        marked = scenes.with_wrecks(self._known)
        if self._work:
            scene = Scene(board, "Counting", log=marked)
            self._figures.value = self._work.bar
        else:
            scene = chance_map(self.analysis, self._shown, marked)
            self._figures.value = controls.readout(figures(self.analysis))
        aimed = [] if target is None else [target]
        self._view.show(replace(scene, rings=aimed, tiles=[(square,) for square in self._salvo]))
        self._painting.show()
        controls.show_if(not self._painting.open, self._playing)
        self._prompt.value = controls.paragraph(
            f"At {board.name(target)}:" if target is not None else ""
        )
        self._afloat.value = controls.paragraph(afloat(self._known))
        for button in self._results.values():
            button.disabled = target is None
        controls.show_if(rules.announcement.sinkings, self._results["sunk"])
        self._offer(list(self._choices))
        self._maps.options = [ANY, *(ship.name for ship in rules.ships)]
        self._maps.value = self._shown if self._shown in self._maps.options else ANY
        self._opponents.value = self._opponent
        self._sizes.options = [str(shots + 1) for shots in range(largest_salvo(rules))]
        self._sizes.value = str(self._shots(rules) or 1)
        controls.show_if(rules.salvo != 1, self._sizes)
        if (text := write_log(self._heard, board)) != self._written:  # else keep what is typed
            self._log.value = self._written = text
        self._settings.show(rules)
        self._edition.show(rules)

    def _offer(self, labels: list[str]) -> None:
        buttons = self._detail_buttons
        for number in range(len(buttons), len(labels)):
            buttons.append(controls.button("", self._act(partial(self._pick_detail, number))))
        for button, label in zip(buttons, labels, strict=False):
            button.description = label
        self._details.children = buttons[: len(labels)]
        controls.show_if(labels, self._details)

    def _summary(self) -> str:
        return repr(self.analysis).removeprefix("<Analysis: ").removesuffix(">")

    def _state(self) -> links.State:
        shots = ",".join(answer_text(answer, self._rules.board) for answer in self._heard)
        opponent = {} if self._opponent == DICE else {"prior": OPPONENTS[self._opponent]}
        return {**links.rules_state(self._rules), "log": shots, **opponent}

    def _restore(self, state: links.State) -> None:
        self._open(*_game_in(state), opponent=_opponent_in(state))

    def _kept(self) -> links.State:
        board, typed = self._rules.board, self._log.value
        return {
            **self._state(),
            "target": "" if self._target is None else board.name(self._target),
            "map": self._shown,
            "typed": typed * (typed != self._written),
            "aimed": links.squares_text(board, self._salvo),
            "shots": str(self._turn_size),
            "painting": self._painting.kept(),
        }

    def _resume(self, state: links.State) -> None:
        (log, rules), opponent = _game_in(state), _opponent_in(state)
        aimed, targets = (
            links.squares_from(rules.board, state.get(key, "")) for key in ("aimed", "target")
        )
        self._turn_size = whole_number(state.get("shots", 0), "a salvo", 0, largest_salvo(rules))
        self._shown = state.get("map", ANY)
        self._take_up(log, rules, salvo=aimed, opponent=opponent)
        self._written = write_log(log, rules.board)
        self._log.value = state.get("typed") or self._written
        for square in targets:
            if square != self._target and square not in self._known.fired:
                self._aim(square)
        if painting := state.get("painting"):
            self._paint()
            self._painting.resume(painting)


def _opponent_in(state: links.State) -> str:
    opponents = {prior: opponent for opponent, prior in OPPONENTS.items()}
    if (prior := state.get("prior", OPPONENTS[DICE])) not in opponents:
        raise BattleshipError(f"the prior is {' or '.join(opponents)}, not {quoted(prior)}")
    return opponents[prior]


def _game_in(state: links.State) -> tuple[Log, Rules]:
    rules = links.rules_from(state)
    return tuple(read_log(state.get("log", "").replace(",", "\n"), rules)), rules
