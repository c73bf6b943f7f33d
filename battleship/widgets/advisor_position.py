"""The advisor's state, and the count that follows each change to it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..core.answers import Answer
from ..core.board import Board, Square
from ..core.errors import BattleshipError, counted, quoted
from ..core.rules import former_ships
from ..core.view import view_after
from ..inference import Analysis
from ..inference.salvo import largest_salvo
from ..notation import links
from ..notation.logs import answer_text, read_log, write_log
from .advisor_counts import ANY, DICE, OPPONENTS, Advice, Log, advice, caveat
from .advisor_painting import Painting
from .parts import Field, Instrument, Role, fields
from .parts.work import Work


def _read_opponent(_: object, prior: str) -> str:
    opponents = {prior: opponent for opponent, prior in OPPONENTS.items()}
    if prior not in opponents:
        raise BattleshipError(f"the prior is {' or '.join(opponents)}, not {quoted(prior)}")
    return opponents[prior]


class AdvisedPosition(Instrument):
    """All of the advisor but its controls. A slow count goes on while the reader does."""

    _rules = fields.RulesField()
    _log = Field[Log](
        Role.MOVES,
        read=lambda it, text: tuple(read_log(text.replace(",", "\n"), it._rules)),
        write=lambda it, log: ",".join(answer_text(answer, it._board) for answer in log),
    )
    _opponent = Field(
        usual=OPPONENTS[DICE],
        read=_read_opponent,
        write=lambda _, opponent: None if opponent == DICE else OPPONENTS[opponent],
        key="prior",
    )
    # The square whose answer is awaited, and what is still to be answered of a salvo.
    _target = Field[Square | None](
        Role.PROGRESS,
        read=lambda it, name: it._board.square(name) if name else None,
        write=lambda it, square: "" if square is None else it._board.name(square),
    )
    _aimed = fields.squares(Role.PROGRESS)
    _painting = Field[Painting | None](
        Role.PROGRESS,
        read=lambda it, text: Painting.read(it._rules, text) if text else None,
        write=lambda _, painting: str(painting or ""),
    )
    _map = Field[str](Role.ASIDE, usual=ANY)
    _shots = fields.number("a salvo", role=Role.ASIDE)  # in a turn; 0 for as many as are allowed
    # What is in the box for the log, if that is not the log as it stands.
    _typed = Field[str | None](Role.ASIDE, "", lambda _, text: text or None, lambda _, t: t or "")

    analysis: Analysis
    _news = ""
    """What has just happened, to be said again when a slow count ends."""

    @property
    def _board(self) -> Board:
        return self._rules.board

    @property
    def _log_text(self) -> str:
        return write_log(self._log, self._board)

    @property
    def _salvo_size(self) -> int:
        """How long a salvo to advise, or 0 if the rules have none."""
        most = largest_salvo(self._rules)
        return 0 if self._rules.salvo == 1 else min(self._shots or most, most)

    @property
    def _unnamed(self) -> list[Square]:
        """Painted hits whose ships are still to be named. They wait as a salvo's shots would."""
        return [] if self._salvo_size else self._aimed

    def _rebuild(self) -> None:
        chosen = self._target
        self._count()
        self._announce()
        if chosen is not None and chosen != self._target and chosen not in self._known.fired:
            self._aim(chosen)
        if self._painting:
            self._announce()

    @contextmanager
    def _moving_on(self, news: str = "", new_game: bool = False) -> Iterator[None]:
        """Goes round a change that the reader has made, and announces it."""
        log, rules, text = self._log, self._rules, self._log_text
        yield
        if self._log_text != text:
            self._typed = None
        if new_game and log and (log, rules) != (self._log, self._rules):
            news += " Undo brings back the game before."
        self._announce(news)

    def _follow_link(self, state: links.State) -> None:
        with self._moving_on(new_game=True):
            super()._follow_link(state)

    def _count(self, at_once: bool = False) -> None:
        """Count the position, perhaps amid a salvo, for which no new one is advised."""
        shots = 0 if self._aimed else self._salvo_size
        work = Work(advice(self._log, self._rules, shots, self._opponent), at_once)
        self._work: Work[Advice] | None = work
        self._known = view_after(self._rules, self._log)
        self._aimed = [square for square in self._aimed if square not in self._known.fired]
        self._target = next(iter(self._aimed), None)
        self._choices: dict[str, list[Answer]] = {}  # the answers that a question tells apart
        if work.result:
            self._advise(*work.result)
        else:
            self._start(self._finish(work))

    def _finish(self, work: Work[Advice]) -> Iterator[None]:
        try:
            result = yield from work.slices()
        except BattleshipError as error:
            # Go back at once: a job that ended later would put its own news in the error's place.
            self._typed, self._opponent = self._log_text, self._counted_for
            self._rules, self._log = self.analysis.rules, self.analysis.log
            painting, self._aimed, self._painting = self._painting, [], None
            with suppress(BattleshipError):
                self._painting = painting and painting.under(self._rules)
            self._count(at_once=True)
            fallback = "This is the last position counted, and Log holds what you entered"
            raise BattleshipError(f"{error}. {fallback}") from None
        busy = self._target is not None or self._painting
        self._advise(*result)
        if not busy or self._target is None:
            self._announce(self._news)

    def _advise(self, analysis: Analysis, salvo: list[Square]) -> None:
        self.analysis, self._work, self._counted_for = analysis, None, self._opponent
        if self._map not in analysis.by_ship:  # it may have been kept under a former name
            former = (ship.name for ship in former_ships(self._rules.ships))
            self._map = dict(zip(former, analysis.by_ship, strict=True)).get(self._map, ANY)
        self._aimed = self._aimed or salvo
        if analysis.best is None:
            self._aimed, self._target = [], None
        elif self._target is None:
            self._target = next(iter(self._aimed), analysis.best)

    def _announce(self, news: str = "") -> None:
        """Give some news, and say what to do next."""
        board, then, self._news = self._board, "Then say what you heard.", news
        if self._painting:
            words = self._painting.how
        elif self._unnamed:
            words = f"Each hit names its ship. Press Hit for {board.names(self._unnamed)}, in turn."
        elif self._aimed:
            words = f"The salvo: {board.names(self._aimed)}. Enter the answers in the order given."
        elif self._work:
            words = "Counting. You need not wait: tap a square, and say what you heard."
        elif self._target is None:
            words = f"Every ship has sunk, in {counted(len(self._log), 'shot')}."
        else:
            words = f"Fire at {board.name(self._target)}, or tap the square that you chose. {then}"
        charted = not (self._work or self._painting)
        if charted and (self.analysis.best is not None or not self.analysis.exact):
            words += f" {caveat(self.analysis)}"
        self._say(f"{news} {words}".strip())

    def _aim(self, square: Square) -> None:
        name = self._board.name(square)
        if square in self._board.land:
            raise BattleshipError(f"{name} is land")
        if square in self._known.fired:
            raise BattleshipError(f"you have already fired at {name}; Undo takes shots back")
        self._target, self._choices = square, {}
        self._say(f"What did you hear at {name}?")
