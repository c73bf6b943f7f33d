"""The base of instruments that work on the reader's own fleet."""

from collections.abc import Callable
from typing import ClassVar

from ..core.fleets import Fleet
from ..notation import links
from ..plots.scene import Scene
from .editor import FleetEditor
from .parts import Field, Instrument, board_view, ui
from .parts.draft import Draft
from .parts.fleet_settings import FleetSettings
from .parts.own_fleet import OwnFleet, draft_in, draft_state, opening_draft
from .parts.placer import Placer


class _FollowedFleet(Field[Draft]):
    """The browser keeps it under one key, and a link spells it out with its rules."""

    def load(self, owner: "FleetFollower", state: links.State) -> Draft:
        if owner._shared:  # the editor keeps the fleet; this key only says which one it was
            return owner._editor.draft
        return self.from_link(owner, links.read_link(state.get(self.key, "")))

    def store(self, owner: "FleetFollower") -> links.State:
        return {self.key: links.write_link(draft_state(owner._draft))}

    def from_link(self, owner: "FleetFollower", state: links.State) -> Draft:
        # The board may be empty only where a ship can then be placed.
        return draft_in(state) if owner._placer else Draft.of(links.fleet_from(state))

    def to_link(self, owner: "FleetFollower") -> links.State:
        return links.fleet_state(owner._fleet_in_play())


class FleetFollower(Instrument):
    """An instrument that starts again whenever its fleet changes, in an editor or on its own board.

    An editor that stands on the page keeps its fleet itself, and undoes changes to it.
    A subclass's `_rebuild` must call this one, once nothing more can be refused.
    """

    _draft = _FollowedFleet()
    _moves_ships: ClassVar[bool] = True
    """Whether ships are moved on its own boards when there is no editor."""

    def __init__(self, source: FleetEditor | OwnFleet | Fleet | str) -> None:
        super().__init__()
        self._shared = isinstance(source, FleetEditor | OwnFleet)
        if isinstance(source, FleetEditor | OwnFleet):
            self._not_steps.add("draft")
        else:
            source = OwnFleet(draft=opening_draft(source))
        self._editor, self._draft, self._pasted = source, source.draft, ""
        self._editor.observe(lambda _: self._act(self._follow_editor), "draft")
        placer = Placer(self._say, lambda: self._draft, lambda draft: self._change(draft=draft))
        self._placer = placer if self._moves_ships and not self._shared else None

    @property
    def fleet(self) -> Fleet:
        """The fleet on the board."""
        return self._draft.fleet()

    def _fleet_in_play(self) -> Fleet:
        """The fleet, under the rules that a link should give it."""
        return self.fleet

    def _fleet_view(self, scene: Callable[[], Scene]) -> ui.Widget:
        """A board, on which ships can be moved unless an editor does that."""
        return self._placer.view(scene) if self._placer else board_view(scene)

    def _fleet_settings(self) -> list[ui.Widget]:
        """The editor's other controls, if ships are moved here."""
        placer, pasted = self._placer, ui.attribute(self, "_pasted")
        return FleetSettings(placer, placer.offer, pasted).parts if placer else []

    def _rebuild(self) -> None:
        if self._placer:
            self._placer.let_go()
        if isinstance(self._editor, OwnFleet):
            self._editor.draft = self._draft
        elif self._editor.draft != self._draft:
            self._editor.fleet = self.fleet

    def _load(self, state: links.State) -> None:
        # Progress that was made against another of the editor's fleets is dropped.
        outdated = self._shared and state.get("draft") != self._kept()["draft"]
        super()._load(self._steps_of(state) if outdated else state)

    def _follow_editor(self) -> None:
        self._draft, kept = self._editor.draft, self._keeper.now
        if self._shared:
            self._last_drawn = None  # in another tab too, this change follows from the editor's
        # After a reload, the editor may get its fleet back later than this gets its progress.
        if self._shared and kept and kept.get("draft") == self._kept()["draft"]:
            self._load(kept)
        else:
            self._change()

    def _deal_afresh(self) -> None:
        self._editor.randomise()
        self._change(draft=self._editor.draft)

    def _check_ready(self) -> None:
        super()._check_ready()
        self._draft.rules()  # refuses an empty board

    def _warning(self) -> str:
        ship = None if self._nested else self._editor.in_hand
        held = f"{ship.name} has been picked up in the editor, and is left out." if ship else ""
        return f"{super()._warning()} {held}".strip()
