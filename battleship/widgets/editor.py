"""The fleet editor."""

from collections import Counter

import traitlets

from ..core.board import MAX_SIDE
from ..core.errors import BattleshipError, counted, quoted, whole_number
from ..core.fleets import Fleet
from ..core.rules import STANDARD_SHIPS, Ship
from ..notation import links
from .parts import controls
from .parts.draft import Draft
from .parts.fleet_settings import FleetSettings
from .parts.instrument import Instrument
from .parts.own_fleet import dealt_afresh, draft_in, draft_state, opening_draft
from .parts.placer import Placer


class FleetEditor(Instrument):
    """Place ships by tapping or dragging. Later cells can read and set `editor.fleet`.

    Args:
        fleet: The fleet to start from, or the name of a preset.

    Attributes:
        draft: The ships on the board, if any. It is a trait, for other instruments to observe.
    """

    _key = "editor"
    _passing = ("held", "pasted", "length")
    draft = traitlets.Instance(Draft, read_only=True)

    def __init__(self, fleet: Fleet | str = "Standard fleet") -> None:
        super().__init__()
        draft = opening_draft(fleet)
        self._length_chosen = False
        act = self._act
        self._placer = Placer(act, self._say, self._placed, draft, self._new_ship)
        self._length = min(2, self._longest)
        self._lengths = controls.choice("Length", [], act(self._pick_length))
        self._turn = controls.button("Rotate", act(self._placer.rotate), repeats=True)
        self._settings = FleetSettings(act, lambda: self._whole, self._change)
        self._listing = controls.html()
        randomise = controls.button("Randomise", act(self.randomise), main=True)
        desk = controls.desk(
            self._placer.view,
            self._message,
            controls.row(self._lengths, self._turn),
            controls.row(randomise, self._undo_button, controls.button("Clear", act(self._clear))),
            self._listing,
            controls.fold("Other fleets and boards"),
            *self._settings.parts,
        )
        self._change(
            draft, "Tap a ship to pick it up, or drag it. Tap the water to drop a new one."
        )
        self._lay_out(desk)

    @property
    def fleet(self) -> Fleet:
        """The fleet on the board, under rules that have exactly its ships."""
        draft: Draft = self.draft
        return draft.fleet()

    @fleet.setter
    def fleet(self, fleet: Fleet) -> None:
        if not isinstance(fleet, Fleet):
            raise BattleshipError(f"the editor takes a Fleet, as from deal(), not {quoted(fleet)}")
        draft = Draft.of(fleet)
        self._set(draft, "The fleet has been set.")

    @property
    def in_hand(self) -> Ship | None:
        """The ship that has been picked up and not put down, which `fleet` leaves out."""
        return self._placer.held if self._placer.lifted else None

    def randomise(self) -> None:
        """Deal the ships afresh, or the standard ones if the board is empty."""
        self._set(*dealt_afresh(self._whole))

    def _set(self, draft: Draft, news: str) -> None:
        self._replace(lambda: self._change(draft, news))
        self._refresh()

    @property
    def _whole(self) -> Draft:
        """The board with a ship that has been picked up put back."""
        return self._placer.draft

    @property
    def _longest(self) -> int:
        return max(self._whole.board.rows, self._whole.board.columns)

    def _new_ship(self) -> Ship:
        return self._whole.new_ship(self._length)

    def _change(self, draft: Draft, news: str) -> None:
        self._placer.lay(draft, news)
        self._length = min(self._length, self._longest)

    def _placed(self, draft: Draft, news: str) -> None:
        """Take a gesture's result. Offer the longest standard ship missing, if none is chosen."""
        self._change(draft, news)
        if self._length_chosen:
            return
        missing = Counter(s.length for s in STANDARD_SHIPS) - Counter(map(len, draft.placements))
        self._length = max((n for n in missing if n <= self._longest), default=self._length)

    def _pick_length(self, length: int) -> None:
        self._length, rest = length, self._placer.rest  # a ship in hand is left off
        self._length_chosen = True
        name = rest.new_ship(length).name
        self._change(rest, f"Tap a square for the bow of {name}: its top or left end.")

    def _can_undo(self) -> bool:
        return self._placer.lifted or super()._can_undo()

    def _undo(self) -> None:
        if self._placer.lifted:
            self._change(self._whole, "The ship is back where it was.")
        else:
            super()._undo()
            self._change(self._whole, self._message.text)  # with nothing in hand

    def _clear(self) -> None:
        self._length, self._length_chosen = STANDARD_SHIPS[0].length, False
        empty = Draft(self._whole.board, self._whole.touching)
        self._change(empty, "The board is empty. Pick a length, and tap a square for the bow.")

    def _redraw(self) -> None:
        placer = self._placer
        draft = placer.rest if placer.lifted else placer.draft
        self.set_trait("draft", draft)
        placer.show("Your fleet")
        self._lengths.options = range(1, self._longest + 1)
        self._lengths.value = placer.held.length if placer.held else self._length
        self._turn.description = f"Rotate (now {'across' if placer.across else 'down'})"
        self._settings.show(draft)
        self._listing.value = controls.paragraph(self._summary())

    def _summary(self) -> str:
        board, ships = self.draft.board, self.draft.ships
        places = ", ".join(f"{ship.name} {board.span(placement)}" for ship, placement in ships)
        return f"{counted(len(ships), 'ship')} on {board}{': ' if ships else ''}{places}"

    def _state(self) -> links.State:
        return draft_state(self._whole)

    def _restore(self, state: links.State) -> None:
        self._change(draft_in(state), "This is the board from the link.")

    def _kept(self) -> links.State:
        held = self.in_hand.name if self.in_hand else ""
        passing = {"held": held, "pasted": self._settings.pasted.value, "length": str(self._length)}
        return {**self._state(), **passing}

    def _resume(self, state: links.State) -> None:
        draft = draft_in(state)
        self._length = whole_number(state.get("length", self._length), "the length", 1, MAX_SIDE)
        self._change(draft, "")
        self._settings.pasted.value = state.get("pasted", "")
        for ship, _ in self._whole.ships:
            if ship.name == state.get("held"):
                self._placer.pick_up(ship)
