"""The whole game."""

from collections.abc import Callable, Iterator
from copy import copy
from zlib import crc32

from ..core.board import Square
from ..core.errors import BattleshipError, counted
from ..core.rules import Rules, as_rules
from ..inference import Analysis
from ..match import Match, Series, Setup, commentary
from ..match.crowded import some_fleet
from ..match.review import hint_in_steps, verdict
from ..match.saving import read_game, write_game
from ..notation import links, read_fleet
from ..notation.text import accounting, decoded, passed_over
from .game_battle import BattlePanel, score
from .game_lesson import LessonPanel
from .game_options import SetupOptions, setup_from, setup_state
from .game_review import ReviewPanel
from .parts import controls
from .parts.draft import Draft
from .parts.files import FileButton
from .parts.instrument import Instrument
from .parts.placer import Placer
from .parts.work import Work

_HOW_TO_PLACE = "Drag a ship to move it, or tap it twice to turn it. Then press Start."
_BEAT = 0.9  # seconds between a shot and the sight of the computer's reply


class BattleshipGame(Instrument):
    """Play the computer or a friend. The browser keeps the game, so a reload does not end it.

    Args:
        opponent: A level's name, or "friend".
        rules: By default the standard rules.
        dial: If given, the computer hides by Dyk's dial at this setting.
        joke: Whether to play the game that cannot be won.
        seed: Makes the games repeatable. By default they are secret.
    """

    _key = "game"
    _passing, _swap_label = ("game", "fleet", "arranged", "aimed"), "Bring back the game before"

    def __init__(
        self,
        opponent: str = Setup.opponent,
        rules: Rules | str | None = None,
        dial: float | None = None,
        joke: bool = False,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        setup = Setup(as_rules(rules), opponent, dial, joke)
        self._series = Series(setup, seed)
        self._hint: Analysis | None = None
        self._hinting: Work[tuple[Analysis, str]] | None = None
        self._aimed: list[Square] = []  # a salvo, until Fire is pressed
        # The reply is fired and kept at once. For a beat, the series is shown as it was without it.
        self._held: Series | None = None
        self._unheard = ""  # a reply whose beat was cut short, to go ahead of the next message
        self._side = 0  # whose screen this is
        self._covered, self._arranged = setup.two_people, False

        act, button = self._act, controls.button
        # The opening picture must be the same on every run. Two people must not both know it.
        first = self._series.random_fleet() if setup.two_people else some_fleet(setup.rules, 9)
        self._placer = Placer(act, self._say, self._moved, Draft.of(first))
        self._options = SetupOptions(act, self._choose, self._open_more)
        self._ask = button("Hint", act(self._after_reply(self._give_hint)))
        self._pick = self._after_reply(self._choose_square)
        self._battle = BattlePanel(act(self._pick), self._ask)
        self._review = ReviewPanel(act, self._open_review)
        self._lesson = LessonPanel(act(lambda: self._replace(self._make_it_forget)))
        self._score, self._result, self._progress = (controls.html() for _ in range(3))
        self._more = controls.Toggle(act, "More options", "Fewer options")
        self._files = controls.row(
            FileButton("Open fleet", act(self._open_fleet), opens=True),
            FileButton("Open saved game", act(self._open_game), opens=True),
        )
        self._placing = controls.desk(
            self._placer.view,
            controls.row(
                button("Start", act(self._place), main=True),
                button("Shuffle", act(self._shuffle)),
            ),
            self._options.usual,
            controls.row(self._more.button),
            self._options.more,
            self._files,
        )
        self._ready = controls.styled(button("Ready", act(self._uncover), main=True), "ready")
        self._launch = button("Fire", act(self._fire_salvo), main=True)
        self._aim = controls.command("Fire at", "G9 or 7,9", act(self._fire_typed))
        self._resign = button("Give up", act(self._after_reply(self._give_up)))
        self._look_back = button("Review", act(self._review_or_stop))
        self._rematch = button("Same fleet again", act(lambda: self._replace(self._keep_fleet)))
        self._ended = controls.row(
            button("Play again", act(lambda: self._replace(self._next_game)), main=True),
            self._rematch,
            self._look_back,
        )
        self._save = FileButton("Save", act(self._download))
        self._actions = controls.styled(
            controls.row(self._aim, self._launch, self._resign, self._save), "actions"
        )
        made = "" if (setup, seed) == (Setup(), None) else f"-{crc32(repr((setup, seed)).encode())}"
        self._released_key = f"game{made}"
        self._announce()
        self._lay_out(
            self._message,
            controls.styled(self._progress, "progress"),
            self._ready,
            controls.styled(self._result, "ending"),
            self._ended,
            self._review.box,
            self._placing,
            self._battle.box,
            self._actions,
            self._question,
            self._score,
            self._lesson.box,
            self._battle.log,
            self._battle.seal,
        )

    @property
    def _match(self) -> Match:
        if not self._series.match:
            raise BattleshipError("no game has begun: press Start")
        return self._series.match

    def _open_more(self) -> None:
        self._more.set(True)
        self._say("Set your own rules below.")

    def _moved(self, draft: Draft, news: str) -> None:
        self._arranged = True
        self._placer.lay(draft, news)

    def _arrange(self, draft: Draft, news: str = "") -> None:
        """Put another fleet on the board. One that was arranged by hand can be brought back."""
        self._replaced |= self._arranged
        self._arranged = False
        self._placer.lay(draft, news)

    def _shuffle(self) -> None:
        self._arrange(Draft.of(self._series.random_fleet()), f"Shuffled. {_HOW_TO_PLACE}")

    def _open_fleet(self, data: bytes) -> None:
        passed: list[str] = []
        with accounting(passed.extend):
            fleet = read_fleet(decoded(data), self._series.setup.rules)
        news = f"This is the fleet from the file.{passed_over(passed)} Press Start."
        self._arrange(Draft.of(fleet), news)

    def _choose(self, setup: Setup) -> None:
        if setup != self._series.setup:
            self._next_game(setup)

    def _next_game(self, setup: Setup | None = None) -> None:
        series = self._series
        played, was = series.match, series.setup
        if setup:
            some_fleet(setup.rules, 0)  # placing starts from a fleet, so refuse if none is found
        series.next_game(setup)
        now = series.setup
        same_ships = all(
            getattr(was.rules, name) == getattr(now.rules, name)
            for name in ("board", "ships", "touching")
        )
        friend_arrives = now.two_people and not was.two_people  # and may have seen the fleet
        if played or friend_arrives:
            self._arrive()
            return
        if not same_ships:
            self._arrange(Draft.of(series.random_fleet()))
        self._covered &= now.two_people
        self._announce()

    def _keep_fleet(self) -> None:
        fleet = self._match.fleet(0, seen_by=0)
        self._next_game()
        self._moved(Draft.of(fleet), f"This is your last fleet. {_HOW_TO_PLACE}")

    def _make_it_forget(self) -> None:
        if self._series.match:
            self._next_game()
        self._series.forget()
        self._announce("The learner has forgotten your fleets.")

    def _place(self) -> None:
        self._series.place(self._placer.draft.fleet(self._series.setup.rules))
        self._arranged = False
        self._arrive()

    def _arrive(self) -> None:
        """Show the series afresh, wherever it has got to."""
        series = self._series
        self._stop()
        self._held = None
        self._review.side, self._hint, self._hinting, self._aimed = None, None, None, []
        if series.match and series.under_way:  # the terminal may have saved half a salvo
            self._aimed = list(series.match.views[series.turn].pending)
            for square in self._aimed:
                series.match.withdraw(square)
        self._arrange(Draft.of(series.random_fleet()))
        self._side = series.turn if series.setup.two_people else 0
        self._covered = series.setup.two_people and not (series.match and series.match.over)
        self._announce()

    @property
    def _next_name(self) -> str:
        return self._series.setup.names[self._series.turn]

    def _announce(self, lead: str = "") -> None:
        setup, match = self._series.setup, (self._held or self._series).match
        news = commentary.news(match) if match and not match.resigned else ""
        if self._held:
            prompt = ""
        elif self._covered:
            prompt = f"Pass the screen to {self._next_name}."
        elif not match:
            who = f"{self._next_name}, unseen: hide" if setup.two_people else "Hide"
            prompt = f"{who} your fleet. {commentary.JOKE if setup.joke else _HOW_TO_PLACE}"
            prompt += f" {commentary.crowding(setup.rules)}"
        elif match.over:
            prompt = (
                f"{commentary.ending(match)} {commentary.audit_report(match) if setup.joke else ''}"
            )
        elif setup.two_people:
            prompt = f"{self._next_name} to fire. {self._in_hand()}"
        else:
            first = "" if match.views[0].log else "Tap a square of the computer's board to fire."
            prompt = self._in_hand() or first
        self._say("\n".join(filter(None, [lead, news, prompt])).strip())

    def _uncover(self) -> None:
        self._covered, self._side = False, self._series.turn
        self._announce()

    def _in_hand(self) -> str:
        match = self._match
        if match.setup.rules.salvo == 1:
            return commentary.to_fire(match)
        if not self._aimed:
            return f"{commentary.to_fire(match) or 'One shot.'} Tap to aim."
        if more := match.shots_left - len(self._aimed):
            return f"Aim {more} more. Tap again to take one back."
        return "Press Fire, or tap a shot to take it back."

    def _choose_square(self, given: Square | str) -> None:
        match = self._match
        if self._covered:
            raise BattleshipError(f"pass the screen to {self._next_name}, who presses the button")
        square = match.fresh(given)
        if match.setup.rules.salvo == 1:
            self._fire([square])
            return
        if square in self._aimed:
            self._aimed.remove(square)
        elif len(self._aimed) < match.shots_left:
            self._aimed.append(square)
        else:
            raise BattleshipError("the salvo is full: press Fire, or tap a shot to take it back")
        self._announce()

    def _fire_salvo(self) -> None:
        self._fire(self._aimed)

    def _fire(self, squares: list[Square]) -> None:
        match = self._match
        self._drop_hint()
        for square in squares:
            match.fire(square)
        self._aimed = []
        self._covered = match.setup.two_people and not match.over and match.turn != self._side
        if earlier := match.before_reply():
            self._held = copy(self._series)
            self._held.match = earlier
            self._start(self._beat(), _BEAT)
        self._announce()

    def _beat(self) -> Iterator[None]:
        yield
        self._show_reply()

    def _show_reply(self) -> None:
        self._stop()
        self._held = None
        self._show_battle(self._match)  # ahead of the words
        self._announce()

    def _show_battle(self, match: Match | None) -> None:
        self._battle.show(match, self._side, self._covered, self._hint, self._aimed)

    def _after_reply(self, action: Callable[..., None]) -> Callable[..., None]:
        """The action, made to cut a beat short. It is dropped if the reply has ended the game."""

        def in_turn(*arguments: object) -> None:
            if self._held:
                self._show_reply()
                if self._match.over:
                    return
                self._unheard = commentary.news(self._match).splitlines()[-1]
            action(*arguments)

        return in_turn

    def _fire_typed(self, text: str) -> None:
        if text.strip():
            self._pick(text)

    def _drop_hint(self) -> None:
        self._stop()
        self._hint = self._hinting = None

    def _give_hint(self) -> None:
        if self._hint or self._hinting:
            self._drop_hint()
            self._announce()
            return
        work = Work(hint_in_steps(self._match.views[self._side], self._match.shots_left))
        if work.result:
            self._show_hint(*work.result)
        else:
            self._hinting = work
            self._say("Counting the fleets that fit. You need not wait.")
            self._start(self._finish_hint(work))

    def _finish_hint(self, work: Work[tuple[Analysis, str]]) -> Iterator[None]:
        try:
            yield from work.slices()
        finally:
            if self._hinting is work:
                self._hinting = None
        assert work.result
        self._show_hint(*work.result)

    def _show_hint(self, analysis: Analysis, advice: str) -> None:
        self._hint = analysis
        self._say(f"{advice} The board shows each square's chance of a hit, in per cent.")

    def _give_up(self) -> None:
        question = "Give up, and see the fleet? That counts as a loss, and cannot be undone."
        self._confirm(question, "Give up now", self._resign_now)

    def _resign_now(self) -> None:
        self._match.resign()
        self._arrive()

    def _review_or_stop(self) -> None:
        if self._job:
            self._stop()
            shots = len(self._match.views[self._review.side or 0].log)
            self._say(f"Stopped. {verdict(self._review.judged, shots)}")
        elif self._review.side is None:
            self._open_review(self._side)
        else:
            self._review.side = None
            self._announce()

    def _open_review(self, side: int) -> None:
        self._say("Counting the fleets behind each shot.")
        self._start(self._review.job(self._match, side, self._say))

    def _download(self) -> None:
        self._save.download("battleship-game.json", write_game(self._series))

    def _open_game(self, data: bytes) -> None:
        self._replace(lambda: self._take_up(read_game(decoded(data))))
        self._announce("Welcome back." if self._series.match else "")

    def _take_up(self, series: Series) -> None:
        self._series, self._arranged = series, False
        self._arrive()

    def _redraw(self) -> None:
        if self._unheard:
            self._message.say(f"{self._unheard}\n{self._message.text}", self._message.error)
            self._unheard = ""
        series = self._held or self._series
        match, show_if = series.match, controls.show_if
        setup, over = series.setup, bool(match and match.over)
        placing = not match and not self._covered
        owner = f"{self._next_name}'s" if setup.two_people else "Your"
        if placing:
            self._placer.show(f"{owner} fleet")
        else:
            self._placer.view.blank()
        self._options.show(setup)
        self._show_battle(match)
        self._review.show(match)
        self._lesson.show(series)
        show_if(placing, self._placing)
        show_if(not series.placed, self._options.usual, self._more.button)
        show_if(self._more and not series.placed, self._options.more)
        # It stays between turns, or the boards would jump.
        show_if(self._covered or (setup.two_people and series.under_way), self._ready)
        self._ready.disabled = not self._covered
        show_if(over, self._result, self._ended)
        show_if(not over, self._score)
        show_if(not setup.two_people, self._rematch)  # friends have seen each other's fleets
        controls.mark_if(self._held, "awaiting", self._battle.box)
        show_if(series.under_way and not self._covered, self._aim, self._ask, self._resign)
        show_if(match, self._actions)
        show_if(series.under_way and not self._covered and setup.rules.salvo != 1, self._launch)
        self._launch.disabled = not match or len(self._aimed) != match.shots_left
        self._progress.value = self._hinting.bar if self._hinting else ""
        show_if(self._hinting, self._progress)
        self._ready.description = f"I am {self._next_name}"
        self._aim.value = ""
        self._ask.description = "Hide hint" if self._hint or self._hinting else "Hint"
        closed = "Review" if self._review.side is None else "Close review"
        self._look_back.description = "Stop" if self._job else closed
        self._score.value = self._result.value = score(series)

    def _summary(self) -> str:
        series, match = self._series, self._series.match
        stage = f"{counted(len(match.history), 'shot')} fired" if match else "placing"
        return f"against {series.setup.opponent}; {stage}; {commentary.score_line(series)}"

    def _state(self) -> links.State:
        return setup_state(self._series.setup)

    def _restore(self, state: links.State) -> None:
        setup = setup_from(state)
        if self._series.unfinished:
            self._announce("Finish this game, and then open the link again.")
        else:
            self._next_game(setup)

    def _kept(self) -> links.State:
        state = {"game": write_game(self._series)}
        if self._series.match:
            aimed = links.squares_text(self._series.setup.rules.board, self._aimed)
            return {**state, "aimed": aimed} if aimed else state
        spans = links.fleet_state(self._placer.draft.fleet(self._series.setup.rules))["fleet"]
        return {**state, "fleet": spans, "arranged": "yes" * self._arranged}

    def _resume(self, state: links.State) -> None:
        series = read_game(state["game"])
        placed = {**links.rules_state(series.setup.rules), "fleet": state.get("fleet", "")}
        fleet = links.fleet_from(placed) if placed["fleet"] else None
        names = state.get("aimed", "").split(",")
        aimed = [series.match.fresh(name) for name in names if name and series.match]
        self._take_up(series)
        if aimed:
            self._aimed = aimed
            self._announce()
        if fleet:
            self._placer.lay(Draft.of(fleet), self._message.text)
            self._arranged = bool(state.get("arranged"))

    def _upgrade(self, text: str) -> links.State:
        return {"game": text}
