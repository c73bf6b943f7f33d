"""The replay: strategies side by side on one fleet, shot by shot."""

import sys
import time
from collections.abc import Callable, Iterator

from ..core.errors import counted, whole_number
from ..core.fleets import Fleet
from ..core.game import Strategy, shooters_dice
from ..core.rules import ANNOUNCE, Rules, one_of
from ..notation import links
from .editor import FleetEditor
from .following import FleetFollower
from .parts import Field, Role, fields, ui
from .parts.own_fleet import OwnFleet
from .parts.roster import Roster, StrategiesField, strategy_choice
from .replay_pane import SUNK, ReplayPane

_STEP_SECONDS = 0.2
_THE_END = sys.maxsize
_OPENING = "Press Play, or drag the slider. The ring is the latest shot; numbers are the queue."


class _Announcing(Field[str]):
    """The browser keeps it under a key of its own. In a link, it is one of the fleet's rules."""

    def from_link(self, owner: "Replay", state: links.State) -> str:
        return (
            links.rules_from(state) if fields.value_of(owner, "draft").ships else Rules()
        ).announce


class Replay(FleetFollower):
    """Watch one or two strategies play the same fleet, with the reason for each shot.

    Args:
        strategies: Names of built-in strategies, or functions.
        fleet: An editor to follow, a fleet, or the name of one of the editor's presets.
            Without an editor, the ships are moved on either board.
        seed: Fixes the strategies' dice.
    """

    _key = "replay"
    _strategies = StrategiesField()
    _seed = fields.number("the seed")
    _game = fields.number("the game")
    _shot = fields.number("the shot", role=Role.PLACE)
    _announce = _Announcing(Role.STEP, read=lambda _, text: one_of(ANNOUNCE, text, "announce"))

    def __init__(
        self,
        *strategies: str | Strategy,
        fleet: FleetEditor | OwnFleet | Fleet | str = "Standard fleet",
        seed: int = 0,
    ) -> None:
        super().__init__(fleet)
        self._roster = Roster()
        names = [self._roster.enrol(each) for each in strategies or ("scan", "hunt-target")]
        announce = fleet.rules.announce if isinstance(fleet, Fleet) else "sunk-name"
        self._change(strategies=names, seed=seed, announce=announce)
        slider = ui.slider("Shot", 0, lambda: self._last_shot, lambda: self._shot, self._scrub)
        transport = ui.row(
            ui.button(lambda: "Pause" if self._job else "Play", self._play_or_pause, main=True),
            ui.button("Back", lambda: self._scrub(self._shot - 1), repeats=True),
            ui.button("Step", lambda: self._scrub(self._shot + 1), repeats=True),
            ui.button("End", lambda: self._scrub(_THE_END), repeats=True),
            ui.wide(slider),
        )
        stage = ui.stage(self._side(0, "Strategy"), self._side(1, "Against"))
        self._lay_out(stage, transport, self._message, *self._folded())

    def _side(self, place: int, label: str) -> ui.Widget:
        side = ui.column(
            strategy_choice(label, place, lambda: self._roster, *self._setting("strategies")),
            self._fleet_view(lambda: self._panes[place].scene(self._shot)),
            ui.styled(ui.words(lambda: self._panes[place].describe(self._shot)), "notes"),
        )
        return ui.when(lambda: place < len(self._panes), side)

    def _folded(self) -> list[ui.Widget]:
        settings = ui.row(
            ui.wide(ui.choice("Announce", ANNOUNCE, *self._setting("announce"))),
            ui.entry("Seed", *self._setting("seed")),
            ui.button("Random fleet", self._deal_afresh),
        )
        return [ui.fold("Other fleets and rules"), *self._fleet_settings(), settings]

    def _fleet_in_play(self) -> Fleet:
        return self._draft.fleet(self._draft.rules().replace(announce=self._announce))

    def _follow_link(self, state: links.State) -> None:
        if state.get("for") == "editor":  # the first edition had one above the replay
            state = {**state, "strategies": ",".join(self._strategies)}
        super()._follow_link(state)

    @property
    def _longest(self) -> int:
        return max(len(pane.turns) for pane in self._panes)

    @property
    def _pending(self) -> bool:
        return any(pane.pending for pane in self._panes)

    @property
    def _last_shot(self) -> int:
        """The slider's end. Until the games are over, they may take a shot at every square."""
        return max(self._longest, len(self._draft.board.squares) * self._pending)

    def _work_up_to(self, shots: int) -> Iterator[None]:
        """Work out the games this far, pausing now and then so that a slow one can be stopped."""
        pause = time.monotonic() + _STEP_SECONDS
        while behind := [pane for pane in self._panes if pane.pending and len(pane.turns) < shots]:
            pane = min(behind, key=lambda pane: len(pane.turns))
            pane.advance()
            if time.monotonic() > pause:
                self._say(f"Working out {pane.name}: {counted(len(pane.turns), 'shot')} so far.")
                yield
                pause = time.monotonic() + _STEP_SECONDS

    def _rebuild(self) -> None:
        whole_number(len(self._strategies), "the number of strategies in a replay", 1, 2)
        super()._rebuild()
        self._panes = [ReplayPane(name, self._draft) for name in self._strategies]
        if not self._draft.ships:
            self._shot = 0
            self._say("The board is empty: place a ship first.")
            return
        for pane in self._panes:
            dice = shooters_dice(self._seed, self._game)
            pane.begin(self._roster[pane.name], self._fleet_in_play(), dice)
        next(self._work_up_to(_THE_END), None)  # quick games end here; slow ones wait to be wanted
        self._seek(self._shot, lambda: self._say(_OPENING))

    def _seek(self, shots: int, on_arrival: Callable[[], None]) -> None:
        def seeking() -> Iterator[None]:
            yield from self._work_up_to(shots)
            self._shot = min(shots, self._longest)
            on_arrival()

        self._stop()
        self._shot = min(shots, self._last_shot)
        job = seeking()
        for _ in job:  # it needs more than one step
            self._start(job)
            break

    def _scrub(self, shots: int) -> None:
        self._seek(max(shots, 0), self._say_position)

    def _say_position(self) -> None:
        def latest(pane: ReplayPane) -> str:
            if self._shot >= len(pane.turns) and not pane.pending:
                return f"{pane.name}: {counted(len(pane.turns), 'shot')}. {pane.ending}"
            hits = sum(answer.result != "miss" for _, answer in pane.turns[: self._shot])
            return f"{pane.name}: {counted(hits, 'hit')} in {counted(self._shot, 'shot')}."

        self._say(" ".join(map(latest, self._panes)))

    def _play_or_pause(self) -> None:
        def frames() -> Iterator[None]:
            while True:
                for _ in self._work_up_to(self._shot + 1):
                    pass  # one more shot cannot be split
                if self._shot >= self._longest:
                    break
                self._shot += 1
                self._say("Playing.")
                yield
            self._say_position()

        if self._job:
            known = (len(pane.turns) for pane in self._panes if pane.pending)
            self._scrub(min([self._shot, *known]))
            return
        if self._shot == self._longest and not self._pending:
            self._shot = 0
        self._start(frames(), pause=0.22)

    def _summary(self) -> str:
        for pane in self._panes:
            while pane.pending:
                pane.advance()
        return ", ".join(
            f"{pane.name} {'takes' if pane.ending == SUNK else 'is unfinished after'}"
            f" {counted(len(pane.turns), 'shot')}"
            for pane in self._panes
        )
