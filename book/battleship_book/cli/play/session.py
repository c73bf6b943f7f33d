"""The conversation of `battleship play`: game after game, saved after every turn."""

import os
import re
import shlex
import sys
from itertools import tee

from battleship.core.errors import BattleshipError, counted
from battleship.core.fleets import Fleet
from battleship.match import Match, Series, commentary, lessons, scenes
from battleship.match.review import HEADINGS, hint, review, verdict
from battleship.match.saving import write_game

from ..output import Document, NotOurs, check_place, numbered
from ..terminal import columns, progress
from .placing import choose_fleet
from .screen import Quit, Screen

_HELP = """Type a square, such as G9, G-9 or 7,9. A slip costs no turn. Or type:
  hint, log, board, save FILE, resign, help, or quit (the game is kept).
Marks: S ship, o miss, X hit, # sunk. The last shot is picked out."""
_SALVO_HELP = "Type a salvo on one line, as in A1 C3 E5, or a shot at a time; undo takes one back."
_AGAIN = ("again", "a", "rematch", "y", "yes")


class Session:
    """Plays a series, with side 0's fleet given, or dealt `at_random`, or else asked for."""

    def __init__(
        self, series: Series, screen: Screen, file: Document, fleet: Fleet | None, at_random: bool
    ) -> None:
        self._series, self._screen, self._file = series, screen, file
        self._fleet, self._at_random = fleet, at_random
        self._saved, self._lesson_shown = series.unfinished, False
        self._last_saved = write_game(series) if self._saved else ""

    def run(self) -> int:
        """Play until the player stops or the input ends, and return the exit status."""
        status = 0
        try:
            while True:
                match = self._begin()
                while not match.over:
                    self._turn(match)
                self._end(match)
                self._series.next_game()
        except Quit:
            pass
        except KeyboardInterrupt:
            status = 130
            # It may have come between a shot and its saving.
            if self._series.match and write_game(self._series) != self._last_saved:
                self._save()
        if self._series.setup.two_people and not (self._series.match and self._series.match.over):
            self._screen.wipe()
        self._screen.say(f"\nScore: {commentary.score_line(self._series)}.")
        if self._saved and self._series.unfinished:
            path = shlex.quote(str(self._file.path))
            self._screen.say(f"To carry on: battleship play --resume {path}")
        return status

    def _begin(self) -> Match:
        """Say what is being played, and see that both fleets are placed."""
        series, setup, say = self._series, self._series.setup, self._screen.say
        say(
            f"{'Resuming' if series.match else 'Battleship'}. {commentary.stated(setup.rules)}",
            f"Opponent: {setup.opponent}. Score: {commentary.score_line(series)}.",
            commentary.JOKE if setup.joke else "",
            commentary.crowding(setup.rules),
        )
        if not series.match and not self._lesson_shown:
            self._show_lesson()
        while not series.match:
            series.place(self._own_fleet(series.turn))
            self._save()
        if not setup.two_people:
            say(f"The computer's fleet is fixed. Its SHA-256 is\n{series.match.commitment}")
        say(_HELP, _SALVO_HELP if setup.rules.salvo != 1 else "")
        return series.match

    def _show_lesson(self) -> None:
        learner, rules = self._series.learned, self._series.setup.rules
        if self._series.setup.learns:
            if learner.fleets_on(rules.board):
                self._screen.boards(lessons.as_map(learner, rules))
            self._screen.say(lessons.in_words(learner, rules))
            self._lesson_shown = True

    def _forget(self) -> None:
        self._series.forget()
        self._save()
        self._screen.say("The learner has forgotten your fleets.")

    def _own_fleet(self, side: int) -> Fleet:
        series, setup = self._series, self._series.setup
        if side == 0 and self._fleet:
            return self._fleet
        if self._at_random:
            return series.random_fleet()
        if not setup.two_people:
            return choose_fleet(series, self._screen, "Your fleet")
        self._hand_over(side)
        fleet = choose_fleet(series, self._screen, f"{setup.names[side]}'s fleet")
        self._screen.wipe()
        return fleet

    def _hand_over(self, side: int) -> None:
        """Enter alone will not do at a keyboard, where it may be the last player's, twice over."""
        prompt = f"Pass to {self._series.setup.names[side]}, who then types {side + 1}:"
        while self._screen.ask(prompt) != str(side + 1) and sys.stdin.isatty():
            pass

    def _turn(self, match: Match) -> None:
        """One side's shots, for as long as the turn stays with it."""
        side, two_people = match.turn, match.setup.two_people
        if two_people:
            self._screen.say(commentary.news(match))
            self._hand_over(side)
        prompt = f"{match.setup.names[side]}, fire at:" if two_people else "Fire at:"
        shown = None
        while match.turn == side and not match.over:
            if shown != len(match.history):
                shown = len(match.history)
                self._show(match, side)
            before = match.shots
            try:
                self._obey(match, self._screen.ask(f"{commentary.to_fire(match)} {prompt}".strip()))
            except BattleshipError as error:
                self._screen.complain(error)
            if match.shots != before or match.over:
                self._save()
        if two_people:
            self._screen.wipe()

    def _obey(self, match: Match, line: str) -> None:
        """Carry out a typed line: a word from the help, or else the squares to fire at."""
        screen, side = self._screen, match.turn
        word, _, rest = line.partition(" ")
        match word.lower():
            case "" | "board":
                self._show(match, side)
            case "help" | "?":
                screen.say(_HELP)
            case "hint":
                analysis, advice = hint(match.views[side], match.shots_left)
                screen.boards(scenes.hinted(scenes.waters(match, 1 - side, side), analysis))
                screen.say(advice)
            case "log":
                screen.say(_log(match))
            case "save":
                self._save_as(rest.strip() or str(self._file.path))
            case "forget" if match.setup.learns:
                self._forget()
            case "resign":
                match.resign()
            case "undo" if match.views[side].pending:
                match.withdraw(match.views[side].pending[-1])
            case _:
                _fire_all(match, line)

    def _show(self, match: Match, side: int) -> None:
        self._screen.boards(*(scenes.waters(match, owner, side) for owner in (1 - side, side)))
        self._screen.say(
            f"Theirs. {commentary.ships_left(match.views[side])}.",
            f"Yours.  {commentary.ships_left(match.views[1 - side])}.",
            commentary.news(match),
        )

    def _end(self, match: Match) -> None:
        """Show both fleets and the proof of fair play. Returns if another game is wanted."""
        screen, setup = self._screen, match.setup
        screen.boards(*(scenes.waters(match, owner, None) for owner in (1, 0)))
        if not match.resigned:
            screen.say(commentary.news(match))
        screen.say(f"{commentary.ending(match)} Score: {commentary.score_line(self._series)}.")
        if not setup.two_people:
            screen.say(f"\nSHA-256: {match.commitment}", f"Opened:  {match.opening}")
            screen.say(commentary.audit_report(match))
        self._show_lesson()
        prompt = f"\nType again, review, log{', forget' if setup.learns else ''} or quit:"
        while (word := screen.ask(prompt).lower()) not in _AGAIN:
            if word == "log":
                screen.say(_log(match))
            elif word == "review":
                self._review(match)
            elif word == "forget" and setup.learns:
                self._forget()
            elif word in ("n", "no"):
                raise Quit

    def _review(self, match: Match) -> None:
        try:
            for side, (name, view) in enumerate(zip(match.setup.names, match.views, strict=True)):
                # The bar counts one copy of the shots as they are judged, and the other is kept.
                judging, kept = tee(review(view.log, view.rules, match.salvoes[side]))
                progress((done for done, _ in enumerate(judging, 1)), len(view.log), "shots")
                judged = list(kept)
                if judged and name != "Computer":
                    self._screen.say(columns([HEADINGS, *(shot.cells() for shot in judged)]))
                self._screen.say(f"{name}. {verdict(judged, len(view.log))}")
        except KeyboardInterrupt:
            self._screen.say("The review is stopped.")

    def _save(self) -> None:
        self._saved = False
        try:
            self._save_in(self._file)
        except BattleshipError as error:
            self._screen.say(f"The game is not saved ({error}). Type save FILE to try elsewhere.")

    def _save_as(self, path: str) -> None:
        if "\0" in path:
            raise BattleshipError("that is not a file's name")
        check_place(path)
        file = self._file if path == str(self._file.path) else Document(path)
        if file is not self._file and os.path.lexists(path):
            raise BattleshipError(f"{path} already exists: choose another name")
        self._save_in(file)
        self._screen.say(f"The game is now kept in {self._file.path}.")

    def _save_in(self, file: Document) -> None:
        """If another terminal has played on in that file, the two games part, and both are kept."""
        game, shared = write_game(self._series), file.path
        spares = (new for new in map(Document, numbered(shared)) if not os.path.lexists(new.path))
        while True:
            try:
                file.save(game)
                break
            except NotOurs:
                file = next(spares)
        self._file, self._saved, self._last_saved = file, True, game
        if file.path != shared:
            self._screen.say(
                f"{shared} has changed, perhaps in another terminal, and is left as it is."
                f" This game goes on in {file.path}."
            )


def _fire_all(match: Match, line: str) -> None:
    """One square, or in a salvo several. If any is refused, none is fired."""
    names = re.findall(r"[A-Za-z]-?\d+", line)
    if len(names) < 2 or re.sub(r"[A-Za-z]-?\d+|[\s,;]", "", line):
        names = [line]
    if len(names) > match.shots_left:
        raise BattleshipError(f"you have only {counted(match.shots_left, 'shot')} to fire now")
    aimed = []
    try:
        for name in names:
            aimed.append(match.fire(name).square)
    except BattleshipError:
        for square in aimed:
            match.withdraw(square)
        raise


def _log(match: Match) -> str:
    rows = [("", *match.setup.names), *commentary.rounds(match)]
    return "\n".join(
        f"{number:>3}  {first:<28} {second}".rstrip() for number, first, second in rows
    )
