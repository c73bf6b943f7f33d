"""The whole game: its layout and its files.

`game_series.py` has its state and its course, and `game_firing.py` a turn. The other modules whose
names start with `game_` are its panels.
"""

from dataclasses import replace
from zlib import crc32

from ..core.errors import counted
from ..core.rules import Rules, as_rules, former_ships
from ..match import Series, Setup, commentary
from ..match.saving import read_game, write_game
from ..notation import read_fleet
from ..notation.text import accounting, decoded, passed_over
from .game_battle import Battle, battle_panel, score, seal, shot_log
from .game_firing import GameWithFiring
from .game_lesson import lesson_panel
from .game_options import setup_options
from .game_review import ReviewPanel
from .parts import FileButton, ui
from .parts.draft import Draft


class BattleshipGame(GameWithFiring):
    """Play the computer or a friend. The browser keeps the game, so a reload does not end it.

    Args:
        opponent: A level's name, or "friend".
        rules: By default the standard rules.
        dial: If given, the computer hides by Dyk's dial at this setting.
        joke: Whether to play the game that cannot be won.
        seed: Makes the games repeatable. By default they are secret.
    """

    _key = "game"
    _bring_back_label, _first_edition_field = "Bring back the game before", "game"

    def __init__(
        self,
        opponent: str = Setup.opponent,
        rules: Rules | str | None = None,
        dial: float | None = None,
        joke: bool = False,
        seed: int | None = None,
    ) -> None:
        setup = Setup(as_rules(rules), opponent, dial, joke)
        super().__init__(Series(setup, seed))
        # The storage key must not follow the ships' names.
        setup = replace(setup, rules=setup.rules.replace(ships=former_ships(setup.rules.ships)))
        made = "" if (setup, seed) == (Setup(), None) else f"-{crc32(repr((setup, seed)).encode())}"
        self._first_edition_key = f"game{made}"
        self._more_options = False
        self._review = ReviewPanel(lambda: self._match, self._open_review)
        self._announce()
        progress = ui.styled(ui.html(lambda: self._hint.bar if self._hint else ""), "progress")
        ending = ui.styled(ui.html(lambda: score(self._shown)), "ending")
        self._lay_out(
            self._message,
            ui.when(lambda: self._hint and not self._hint.result, progress),
            self._handover(),
            ui.when(self._is_over, ending),
            ui.when(self._is_over, self._after_the_game()),
            self._review.box,
            ui.when(lambda: not (self._series.match or self._covered), self._placing()),
            ui.when(lambda: self._series.match, self._boards()),
            ui.when(lambda: self._series.match, self._actions()),
            self._answers("Give up now"),
            ui.when(lambda: not self._is_over(), ui.html(lambda: score(self._shown))),
            lesson_panel(lambda: self._shown, lambda: self._replace_work(self._make_it_forget)),
            ui.when(lambda: self._series.match, ui.html(lambda: shot_log(self._battle().match))),
            ui.when(lambda: self._series.match, ui.html(lambda: seal(self._battle().match))),
        )

    def _is_over(self) -> bool:
        return bool(self._shown.match and self._shown.match.over)

    def _may_fire(self) -> bool:
        return self._shown.under_way and not self._covered

    def _battle(self) -> Battle:
        hint = self._hint.result[0] if self._hint and self._hint.result else None
        match = self._shown.match or self._match
        return Battle(match, self._side, self._covered, hint, self._aimed)

    # The panels

    def _handover(self) -> ui.Widget:
        """The button that uncovers the screen. It stays between turns, or the boards would jump."""

        def wanted() -> bool:
            return self._covered or (self._setup.two_people and self._series.under_way)

        def label() -> str:
            return f"I am {self._next_name}"

        ready = ui.button(label, self._uncover, main=True, disabled=lambda: not self._covered)
        return ui.when(wanted, ui.styled(ui.guarded(ready), "ready"))

    def _placing(self) -> ui.Widget:
        def title() -> str:
            return f"{self._next_name}'s fleet" if self._setup.two_people else "Your fleet"

        def may_choose() -> bool:
            return not self._series.placed

        usual, more = setup_options(lambda: self._setup, self._choose, self._open_more_options)
        toggle = ui.toggle("More options", "Fewer options", *ui.attribute(self, "_more_options"))
        open_fleet = FileButton("Open fleet", self._open_fleet, opens=True)
        return ui.desk(
            self._placer.view(lambda: self._placer.scene(title())),
            ui.row(ui.button("Start", self._place, main=True), ui.button("Shuffle", self._shuffle)),
            ui.when(may_choose, usual),
            ui.row(ui.when(may_choose, toggle)),
            ui.when(lambda: may_choose() and self._more_options, more),
            ui.row(open_fleet, FileButton("Open saved game", self._open_game, opens=True)),
        )

    def _boards(self) -> ui.Widget:
        toggle_hint = self._after_reply(self._toggle_hint)
        hint = ui.button(lambda: "Hide hint" if self._hint else "Hint", toggle_hint)
        fire = self._after_reply(self._aim)
        boards = battle_panel(self._battle, fire, ui.when(self._may_fire, hint))
        return ui.marked("awaiting", lambda: self._before_reply, boards)

    def _actions(self) -> ui.Widget:
        def is_short() -> bool:
            return len(self._aimed) != self._battle().match.shots_left

        aim = self._after_reply(self._aim)
        typed = ui.command("Fire at", "G9 or 7,9", lambda text: text.strip() and aim(text))
        salvo = ui.button("Fire", lambda: self._fire(self._aimed), main=True, disabled=is_short)
        self._save = FileButton("Save", self._download)
        actions = ui.row(
            ui.when(self._may_fire, typed),
            ui.when(lambda: self._may_fire() and self._setup.rules.salvo != 1, salvo),
            ui.when(self._may_fire, ui.button("Give up", self._after_reply(self._give_up))),
            self._save,
        )
        return ui.styled(actions, "actions")

    def _after_the_game(self) -> ui.Widget:
        def review_label() -> str:
            idle = "Review" if self._review.side is None else "Close review"
            return "Stop" if self._job else idle

        rematch = ui.button("Same fleet again", lambda: self._replace_work(self._same_fleet_again))
        return ui.row(
            ui.button("Play again", lambda: self._replace_work(self._next_game), main=True),
            ui.when(lambda: not self._setup.two_people, rematch),  # friends have seen both fleets
            ui.button(review_label, self._review_or_stop),
        )

    def _open_more_options(self) -> None:
        self._more_options = True
        self._say("Set your own rules below.")

    # The review

    def _rebuild(self) -> None:
        self._review.side = None
        super()._rebuild()

    def _review_or_stop(self) -> None:
        if self._job:
            self._stop()
            self._say(f"Stopped. {self._review.findings()}")
        elif self._review.side is None:
            self._open_review(self._side)
        else:
            self._review.side = None
            self._announce()

    def _open_review(self, side: int) -> None:
        self._say("Counting the fleets behind each shot.")
        self._start(self._review.job(side, self._say))

    # Files

    def _open_fleet(self, data: bytes) -> None:
        passed: list[str] = []
        with accounting(passed.extend):
            fleet = read_fleet(decoded(data), self._setup.rules)
        news = f"This is the fleet from the file.{passed_over(passed)} Press Start."
        self._swap_fleet(Draft.of(fleet), news)

    def _download(self) -> None:
        self._save.download("battleship-game.json", write_game(self._series))

    def _open_game(self, data: bytes) -> None:
        self._replace_work(lambda: self._change(series=read_game(decoded(data))))
        self._announce("Welcome back." if self._series.match else "")

    def _summary(self) -> str:
        series, match = self._series, self._series.match
        stage = f"{counted(len(match.history), 'shot')} fired" if match else "placing"
        return f"against {series.setup.opponent}; {stage}; {commentary.score_line(series)}"
