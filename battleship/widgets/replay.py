"""The replay: strategies side by side on one fleet, shot by shot."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence

from ..core.dice import MAX_SEED, checked_seed
from ..core.errors import counted, whole_number
from ..core.fleets import Fleet
from ..core.game import Strategy, shooters_dice
from ..core.rules import ANNOUNCE, Rules, one_of
from ..notation import links
from .editor import FleetEditor
from .following import FleetFollower
from .parts import controls
from .parts.draft import Draft
from .parts.own_fleet import OwnFleet
from .parts.roster import Roster, linked
from .replay_pane import SUNK, ReplayPane

_STEP_SECONDS = 0.2
_THE_END = sys.maxsize
_OPENING = "Press Play, or drag the slider. The ring is the latest shot; numbers are the queue."


class Replay(FleetFollower):
    """Watch one or two strategies play the same fleet, with the reason for each shot.

    Args:
        strategies: Names of built-in strategies, or functions.
        fleet: An editor to follow, a fleet, or the name of one of the editor's presets.
            Without an editor, the ships are moved on either board.
        seed: Fixes the strategies' dice.
    """

    _key = "replay"
    _passing = ("shot",)

    def __init__(
        self,
        *strategies: str | Strategy,
        fleet: FleetEditor | OwnFleet | Fleet | str = "Standard fleet",
        seed: int = 0,
    ) -> None:
        super().__init__(fleet)
        self._strategies = Roster()
        self._announce = fleet.rules.announce if isinstance(fleet, Fleet) else "sunk-name"
        self._seed, self._game = checked_seed(seed), 0
        act = self._act
        fleet_settings = self._let_edit()
        sides = zip(("Strategy", "Against"), self._boards(2), strict=True)
        self._panes = [ReplayPane(label, view, act(self._pick)) for label, view in sides]
        self._name_panes(strategies or ("scan", "hunt-target"))
        self._play = controls.button("Play", act(self._play_or_pause), main=True)
        self._slider = controls.slider("Shot", act(self._scrub))
        self._announcing = controls.choice("Announce", ANNOUNCE, act(self._pick_announce))
        self._seeding = controls.entry("Seed", act(self._pick_seed))
        back = controls.button("Back", act(lambda: self._scrub(self._shots - 1)), repeats=True)
        step = controls.button("Step", act(lambda: self._scrub(self._shots + 1)), repeats=True)
        end = controls.button("End", act(lambda: self._scrub(_THE_END)), repeats=True)
        shuffle = controls.button("Random fleet", act(self._new_fleet))
        self._fold = controls.fold("Other fleets and rules")
        self._settings = controls.row(
            controls.styled(self._announcing, "wide"), self._seeding, shuffle
        )
        self._reset()
        self._lay_out(
            controls.stage(*(pane.box for pane in self._panes)),
            controls.row(self._play, back, step, end, controls.styled(self._slider, "wide")),
            self._message,
            self._fold,
            *fleet_settings,
            self._settings,
        )

    def _take_up(
        self, players: Sequence[Strategy | str], draft: Draft, announce: str, seed: int, game: int
    ) -> None:
        self._name_panes(players)
        self._announce, self._seed, self._game = announce, seed, game
        self._put(draft)

    def _name_panes(self, strategies: Sequence[str | Strategy]) -> None:
        whole_number(len(strategies), "the number of strategies in a replay", 1, 2)
        names = [self._strategies.enrol(strategy) for strategy in strategies]
        self._active = self._panes[: len(names)]
        for pane, name in zip(self._active, names, strict=True):
            pane.name = name

    @property
    def _fleet(self) -> Fleet:
        return self._draft.fleet(self._draft.rules().replace(announce=self._announce))

    @property
    def _longest(self) -> int:
        return max(len(pane.turns) for pane in self._active)

    @property
    def _pending(self) -> bool:
        return any(pane.pending for pane in self._active)

    @property
    def _last_shot(self) -> int:
        """The slider's end. Until the games are over, they may take a shot at every square."""
        return max(self._longest, len(self._draft.board.squares) * self._pending)

    def _work_up_to(self, shots: int) -> Iterator[None]:
        """Work out the games this far, pausing now and then so that a slow one can be stopped."""
        pause = time.monotonic() + _STEP_SECONDS
        while behind := [pane for pane in self._active if pane.pending and len(pane.turns) < shots]:
            pane = min(behind, key=lambda pane: len(pane.turns))
            pane.advance()
            if time.monotonic() > pause:
                self._say(f"Working out {pane.name}: {counted(len(pane.turns), 'shot')} so far.")
                yield
                pause = time.monotonic() + _STEP_SECONDS

    def _reset(self, opening_shot: int = 0) -> None:
        self._stop()
        self._shots = 0
        if not self._draft.ships:
            for pane in self._active:
                pane.turns, pane.ending = [], "There is no fleet to fire at."
            self._say("The board is empty: place a ship first.")
            return
        fleet = self._fleet
        for pane in self._active:
            dice = shooters_dice(self._seed, self._game)
            pane.begin(self._strategies[pane.name], fleet, dice)
        next(self._work_up_to(_THE_END), None)  # quick games end here; slow ones wait to be wanted
        self._seek(opening_shot, lambda: self._say(_OPENING))

    def _seek(self, shots: int, on_arrival: Callable[[], None]) -> None:
        def seeking() -> Iterator[None]:
            yield from self._work_up_to(shots)
            self._shots = min(shots, self._longest)
            on_arrival()

        self._stop()
        self._shots = min(shots, self._last_shot)
        job = seeking()
        for _ in job:  # it needs more than one step
            self._start(job)
            break

    def _pick(self, pane: ReplayPane, name: str) -> None:
        pane.name = name
        self._reset()

    def _pick_announce(self, announce: str) -> None:
        self._announce = announce
        self._reset()

    def _pick_seed(self, seed: str) -> None:
        self._seed = checked_seed(seed)
        self._reset()

    def _scrub(self, shots: int) -> None:
        self._seek(max(shots, 0), self._announce_position)

    def _announce_position(self) -> None:
        def latest(pane: ReplayPane) -> str:
            if self._shots >= len(pane.turns) and not pane.pending:
                return f"{pane.name}: {counted(len(pane.turns), 'shot')}. {pane.ending}"
            hits = sum(answer.result != "miss" for _, answer in pane.turns[: self._shots])
            return f"{pane.name}: {counted(hits, 'hit')} in {counted(self._shots, 'shot')}."

        self._say(" ".join(map(latest, self._active)))

    def _play_or_pause(self) -> None:
        def frames() -> Iterator[None]:
            while True:
                for _ in self._work_up_to(self._shots + 1):
                    pass  # one more shot cannot be split
                if self._shots >= self._longest:
                    break
                self._shots += 1
                self._say("Playing.")
                yield
            self._announce_position()

        if self._job:
            known = (len(pane.turns) for pane in self._active if pane.pending)
            self._scrub(min([self._shots, *known]))
            return
        if self._shots == self._longest and not self._pending:
            self._shots = 0
        self._start(frames(), pause=0.22)

    def _redraw(self) -> None:
        for pane in self._panes:
            controls.show_if(pane in self._active, pane.box)
            pane.choice.options = list(self._strategies)
            if pane in self._active:
                pane.choice.value = pane.name
                self._show(pane.view, pane.scene(self._draft, self._shots))
                pane.notes.value = controls.paragraph(pane.describe(self._draft, self._shots))
        self._slider.max, self._slider.value = self._last_shot, self._shots
        self._play.description = "Pause" if self._job else "Play"
        self._announcing.value, self._seeding.value = self._announce, str(self._seed)

    def _summary(self) -> str:
        for pane in self._active:
            while pane.pending:
                pane.advance()
        return ", ".join(
            f"{pane.name} {'takes' if pane.ending == SUNK else 'is unfinished after'}"
            f" {counted(len(pane.turns), 'shot')}"
            for pane in self._active
        )

    def _own(self) -> links.State:
        names = ",".join(pane.name for pane in self._active)
        numbers = {"seed": str(self._seed), "game": str(self._game), "shot": str(self._shots)}
        return {"strategies": names, **numbers, "announce": self._announce}

    def _resume_own(self, state: links.State) -> None:
        seed, game, shots = _numbers_in(state)
        announce = one_of(ANNOUNCE, state["announce"], "announce")
        self._name_panes(self._strategies.listed(state["strategies"]))
        self._announce, self._seed, self._game = announce, seed, game
        self._reset(shots)

    def _state(self) -> links.State:
        linked(pane.name for pane in self._active)
        own = {key: value for key, value in self._own().items() if key != "announce"}
        return {**links.fleet_state(self._fleet), **own}

    def _restore(self, state: links.State) -> None:
        seed, game, shots = _numbers_in(state)
        if state.get("for") == "editor":  # the first edition had one above the replay
            state = {**state, "strategies": self._own()["strategies"]}
        draft = self._draft_in(state)
        announce = (links.rules_from(state) if draft.ships else Rules()).announce
        names = state.get("strategies", "").split(",")
        self._take_up(names, draft, announce, seed, game)
        self._reset(shots)


def _numbers_in(state: links.State) -> list[int]:
    keys = "seed", "game", "shot"
    return [whole_number(state.get(key, 0), f"the {key}", 0, MAX_SEED) for key in keys]
