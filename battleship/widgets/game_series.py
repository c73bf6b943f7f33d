"""The game's state, and its course from one game to the next: choosing, placing and prompting."""

from ..core.board import Square
from ..core.errors import BattleshipError
from ..match import Match, Series, Setup, commentary
from ..match.crowded import some_fleet
from ..match.saving import read_game, write_game
from ..notation import links
from .game_options import setup_from, setup_state
from .parts import Field, Instrument, Role, fields
from .parts.draft import Draft
from .parts.placer import Placer

_HOW_TO_PLACE = "Drag a ship to move it, or tap it twice to turn it. Then press Start."


class _SeriesField(Field[Series]):
    """The browser keeps a saved game. A link holds only the choice of game, never its course."""

    def to_link(self, owner: "SeriesOfGames") -> links.State:
        return setup_state(owner._series.setup)


def _read_aimed(game: "SeriesOfGames", text: str) -> list[Square]:
    match = game._series.match
    return [match.fresh(name) for name in text.split(",") if name and match]


def _write_aimed(game: "SeriesOfGames", aimed: list[Square]) -> str | None:
    return links.squares_text(game._setup.rules.board, aimed) or None


def _read_fleet(game: "SeriesOfGames", text: str) -> Draft:
    dealt = game._series.random_fleet()  # drawn in any case, so that Shuffle goes on to the next
    state = {**links.rules_state(game._setup.rules), "fleet": text}
    return Draft.of(links.fleet_from(state) if text else dealt)


def _write_fleet(game: "SeriesOfGames", draft: Draft) -> str | None:
    rules = game._setup.rules
    return None if game._series.match else links.fleet_state(draft.fleet(rules))["fleet"]


class SeriesOfGames(Instrument):
    """All of the game but the firing and the layout."""

    _series = _SeriesField(
        Role.ASIDE, "", lambda _, text: read_game(text), lambda _, s: write_game(s), key="game"
    )
    _aimed = Field(Role.PROGRESS, "", _read_aimed, _write_aimed)  # a salvo, until Fire is pressed
    _fleet = Field(Role.PROGRESS, "", _read_fleet, _write_fleet)  # the one that is being placed
    _arranged = fields.flag(  # whether by hand, which makes that fleet worth bringing back
        "yes", Role.PROGRESS, now=lambda game: None if game._series.match else game._arranged
    )

    def __init__(self, series: Series) -> None:
        super().__init__()
        self._series, setup = series, series.setup
        # The opening picture must be the same on every run. Two people must not both know it.
        first = series.random_fleet() if setup.two_people else some_fleet(setup.rules, 9)
        self._fleet, self._aimed = Draft.of(first), []
        self._placer = Placer(self._say, lambda: self._fleet, self._arrange_by_hand)
        self._side = 0  # whose screen this is
        self._covered = setup.two_people  # whether the screen is being passed over
        # A reply is fired and kept at once. For a beat, the series is shown as it was before that.
        self._before_reply: Series | None = None

    @property
    def _setup(self) -> Setup:
        return self._series.setup

    @property
    def _shown(self) -> Series:
        return self._before_reply or self._series

    @property
    def _match(self) -> Match:
        if not self._series.match:
            raise BattleshipError("no game has begun: press Start")
        return self._series.match

    @property
    def _next_name(self) -> str:
        return self._setup.names[self._series.turn]

    def _rebuild(self) -> None:
        """Show the series afresh, wherever it has got to."""
        series = self._series
        if series.match and series.under_way:  # the terminal may have saved half a salvo
            pending = list(series.match.views[series.turn].pending)
            for square in pending:
                series.match.withdraw(square)
            self._aimed = self._aimed or pending
        self._before_reply = None
        self._placer.let_go()
        self._side = series.turn if series.setup.two_people else 0
        self._covered = series.setup.two_people and not (series.match and series.match.over)
        self._announce()

    # From one game to the next

    def _follow_link(self, state: links.State) -> None:
        """A link chooses the next game, and so waits for the end of this one."""
        setup = setup_from(state)
        if self._series.unfinished:
            self._announce("Finish this game, and then open the link again.")
        else:
            self._next_game(setup)

    def _choose(self, setup: Setup) -> None:
        if setup != self._setup:
            self._next_game(setup)

    def _next_game(self, setup: Setup | None = None) -> None:
        played, was = self._series.match, self._setup
        if setup:
            some_fleet(setup.rules, 0)  # placing starts from a fleet, so refuse if none is found
        self._series.next_game(setup)
        now = self._setup
        friend_arrives = now.two_people and not was.two_people  # and may have seen the fleet
        if played or friend_arrives:
            self._work_replaced |= self._arranged
            self._change()
            return
        placing_rules = "board", "ships", "touching"
        if any(getattr(was.rules, name) != getattr(now.rules, name) for name in placing_rules):
            self._swap_fleet(Draft.of(self._series.random_fleet()), "")
        self._covered &= now.two_people
        self._announce()

    def _same_fleet_again(self) -> None:
        fleet = self._match.fleet(0, seen_by=0)
        self._next_game()
        self._placer.offer(Draft.of(fleet), f"This is your last fleet. {_HOW_TO_PLACE}")

    def _make_it_forget(self) -> None:
        if self._series.match:
            self._next_game()
        self._series.forget()
        self._announce("The learner has forgotten your fleets.")

    # Placing

    def _arrange_by_hand(self, draft: Draft) -> None:
        self._fleet, self._arranged = draft, True

    def _swap_fleet(self, draft: Draft, news: str) -> None:
        """Put another fleet on the board. One that was arranged by hand can be brought back."""
        self._work_replaced |= self._arranged
        self._fleet, self._arranged = draft, False
        self._placer.settle(news)

    def _shuffle(self) -> None:
        self._swap_fleet(Draft.of(self._series.random_fleet()), f"Shuffled. {_HOW_TO_PLACE}")

    def _place(self) -> None:
        self._series.place(self._fleet.fleet(self._setup.rules))
        self._change()

    def _uncover(self) -> None:
        self._covered, self._side = False, self._series.turn
        self._announce()

    # Prompting

    def _announce(self, lead: str = "") -> None:
        """Say what has just happened, and what to do next."""
        match = self._shown.match
        news = commentary.news(match) if match and not match.resigned else ""
        prompt = "" if self._before_reply else self._prompt()
        self._say("\n".join(filter(None, [lead, news, prompt])).strip())

    def _prompt(self) -> str:
        setup, match = self._setup, self._series.match
        if self._covered:
            return f"Pass the screen to {self._next_name}."
        if not match:
            who = f"{self._next_name}, unseen: hide" if setup.two_people else "Hide"
            how = commentary.JOKE if setup.joke else _HOW_TO_PLACE
            return f"{who} your fleet. {how} {commentary.crowding(setup.rules)}"
        if match.over:
            audit = commentary.audit_report(match) if setup.joke else ""
            return f"{commentary.ending(match)} {audit}"
        if setup.two_people:
            return f"{self._next_name} to fire. {self._shots_in_hand(match)}"
        first = "" if match.views[0].log else "Tap a square of the computer's board to fire."
        return self._shots_in_hand(match) or first

    def _shots_in_hand(self, match: Match) -> str:
        if match.setup.rules.salvo == 1:
            return commentary.to_fire(match)
        if not self._aimed:
            return f"{commentary.to_fire(match) or 'One shot.'} Tap to aim."
        if more := match.shots_left - len(self._aimed):
            return f"Aim {more} more. Tap again to take one back."
        return "Press Fire, or tap a shot to take it back."
