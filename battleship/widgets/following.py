"""The base of instruments that work on the reader's own fleet."""

from ..core.fleets import Fleet
from ..notation import links
from ..plots.scene import Scene
from .editor import FleetEditor
from .parts.controls import Widget
from .parts.draft import Draft
from .parts.fleet_settings import FleetSettings
from .parts.instrument import Instrument
from .parts.own_fleet import OwnFleet, draft_in, draft_state, opening_draft
from .parts.placer import Placer
from .parts.views import BoardView


class FleetFollower(Instrument):
    """An instrument that starts again whenever its fleet changes, in an editor or on its own board.

    A subclass keeps its own part of the state through `_own` and `_resume_own`. An editor that
    stands on the page keeps its fleet itself, and undoes changes to it.
    """

    def __init__(self, source: FleetEditor | OwnFleet | Fleet | str) -> None:
        super().__init__()
        self._shared = True
        if not isinstance(source, FleetEditor | OwnFleet):
            source, self._shared = OwnFleet(draft=opening_draft(source)), False
        self._editor = source
        self._passing = (*self._passing, *["draft"] * self._shared)
        self._editor.observe(lambda _: self._act(self._follow)(), "draft")
        self._placer: Placer | None = None
        self._fleet_settings: FleetSettings | None = None

    def _let_edit(self) -> list[Widget]:
        """Unless an editor does so, let ships be moved on its boards. Gives controls to lay out."""
        if self._shared:
            return []
        self._placer = Placer(self._act, self._say, self._edited, self._draft)
        self._fleet_settings = FleetSettings(self._act, lambda: self._draft, self._edited)
        return self._fleet_settings.parts

    def _boards(self, count: int) -> list[BoardView]:
        if placer := self._placer:
            return [placer.view, *(placer.new_view() for _ in range(count - 1))]
        return [BoardView() for _ in range(count)]

    def _put(self, draft: Draft) -> None:
        if isinstance(self._editor, FleetEditor):
            self._editor.fleet = draft.fleet()
        else:
            self._editor.draft = draft

    def _draft_in(self, state: links.State) -> Draft:
        """A link's fleet. It may be empty only where a ship can then be placed."""
        return draft_in(state) if self._placer else Draft.of(links.fleet_from(state))

    def _edited(self, draft: Draft, news: str) -> None:
        self._put(draft)
        self._reset()
        if self._placer:
            self._placer.lay(self._draft, news)

    def _show(self, view: BoardView, scene: Scene) -> None:
        if self._placer and self._fleet_settings:
            self._placer.follow(self._draft)
            self._placer.show_on(view, scene)
            self._fleet_settings.show(self._draft)
        else:
            view.show(scene)

    @property
    def fleet(self) -> Fleet:
        """The fleet on the board."""
        return self._draft.fleet()

    @property
    def _draft(self) -> Draft:
        return self._editor.draft

    def _reset(self) -> None:
        raise NotImplementedError

    def _own(self) -> links.State:
        """The state, apart from the fleet. Its `_passing` keys hold progress against that fleet."""
        raise NotImplementedError

    def _resume_own(self, state: links.State) -> None:
        """Take up such a state, in which the progress may be missing."""
        raise NotImplementedError

    def _follow(self) -> None:
        kept = self._keeper.now
        if self._shared:
            self._last = None  # in another tab too, this change follows from the editor's
        # After a reload, the editor may get its fleet back later than this gets its progress.
        if self._shared and kept and kept.get("draft") == self._kept()["draft"]:
            self._resume(kept)
        else:
            self._reset()

    def _kept(self) -> links.State:
        return {**self._own(), "draft": links.write_link(draft_state(self._draft))}

    def _resume(self, state: links.State) -> None:
        if not self._shared:
            self._put(self._draft_in(links.read_link(state["draft"])))
        same_fleet = state["draft"] == self._kept()["draft"]
        self._resume_own(state if same_fleet else self._steps_of(state))

    def _block(self) -> None:
        super()._block()
        self._draft.rules()  # refuses an empty board

    def _warning(self) -> str:
        ship = self._editor.in_hand
        held = f"{ship.name} has been picked up in the editor, and is left out." if ship else ""
        return f"{super()._warning()} {held * (not self._nested)}".strip()

    def _new_fleet(self) -> None:
        self._editor.randomise()
        self._reset()

    def _restore_fleet(self, state: links.State) -> None:
        self._put(self._draft_in(state))
        self._reset()
