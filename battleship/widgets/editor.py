"""The fleet editor."""

from collections import Counter

import traitlets

from ..core.board import MAX_SIDE, Board, as_board
from ..core.errors import BattleshipError, counted, quoted, whole_number
from ..core.fleets import Fleet
from ..core.placing import Draft
from ..core.rules import STANDARD_SHIPS, TOUCHING, Ship, one_of
from ..notation import links
from ..notation.fleets import read_any_fleet, write_fleet
from ..notation.text import accounting, decoded, passed_over
from .parts import controls
from .parts.files import FileButton
from .parts.instrument import Instrument
from .parts.own_fleet import OWN, dealt_afresh, opening_draft, preset_name, refitted
from .parts.placer import Placer
from .parts.presets import PRESETS, preset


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
        self._presets = controls.choice("Fleet", [*PRESETS, OWN], act(self._pick_preset))
        self._size = controls.entry("Board", act(self._resize))
        self._touching = controls.choice("Touching", TOUCHING, act(self._pick_touching))
        self._listing = controls.html()
        randomise = controls.button("Randomise", act(self.randomise), main=True)
        self._pasted = controls.text_area("Paste a list or a grid", 5, "Carrier B5-B9")
        self._save = FileButton("Download", act(self._download))
        self._files = controls.column(
            self._pasted,
            controls.row(
                controls.button("Read it", act(lambda: self._read(self._pasted.value))),
                FileButton("Upload", act(self._read), opens=True),
                self._save,
            ),
        )
        self._files_shown = False
        self._reveal = controls.button("", act(self._toggle_files))
        desk = controls.desk(
            self._placer.view,
            self._message,
            controls.row(self._lengths, self._turn),
            controls.row(randomise, self._undo_button, controls.button("Clear", act(self._clear))),
            self._listing,
            controls.fold("Other fleets and boards"),
            controls.row(controls.styled(self._presets, "wide"), self._size, self._touching),
            controls.row(self._reveal),
            self._files,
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

    def _pick_preset(self, name: str) -> None:
        if name != OWN:
            self._change(preset(name), f"{name}.")

    def _resize(self, size: str) -> None:
        board = as_board(size)
        self._set_rules(board, self._whole.touching, f"The board is now {board}.")

    def _pick_touching(self, touching: str) -> None:
        self._set_rules(self._whole.board, touching, f"Touching is set to {touching}.")

    def _set_rules(self, board: Board, touching: str, news: str) -> None:
        self._change(*refitted(self._whole, board, touching, news))

    def _toggle_files(self) -> None:
        self._files_shown = not self._files_shown

    def _read(self, source: str | bytes) -> None:
        now = self._whole
        passed: list[str] = []
        with accounting(passed.extend):
            text = source if isinstance(source, str) else decoded(source)
            fleet = read_any_fleet(text, now.board, now.touching, [ship for ship, _ in now.ships])
        news = f"Read {counted(len(fleet.placements), 'ship')}.{passed_over(passed)}"
        self._change(Draft.of(fleet), news)

    def _download(self) -> None:
        self._save.download("fleet.txt", write_fleet(self._whole.fleet()))

    def _redraw(self) -> None:
        placer = self._placer
        draft = placer.rest if placer.lifted else placer.draft
        self.set_trait("draft", draft)
        placer.show("Your fleet")
        self._lengths.options = range(1, self._longest + 1)
        self._lengths.value = placer.held.length if placer.held else self._length
        self._turn.description = f"Rotate (now {'across' if placer.across else 'down'})"
        self._presets.value = preset_name(draft)
        self._size.value = str(draft.board)
        self._touching.value = draft.touching
        self._reveal.description = (
            "Hide files" if self._files_shown else "Paste, upload or download"
        )
        controls.show_if(self._files_shown, self._files)
        self._listing.value = controls.paragraph(self._summary())

    def _summary(self) -> str:
        board, ships = self.draft.board, self.draft.ships
        places = ", ".join(f"{ship.name} {board.span(placement)}" for ship, placement in ships)
        return f"{counted(len(ships), 'ship')} on {board}{': ' if ships else ''}{places}"

    def _state(self) -> links.State:
        return draft_state(self._whole)

    def _restore(self, state: links.State) -> None:
        self._change(_draft_in(state), "This is the board from the link.")

    def _kept(self) -> links.State:
        held = self.in_hand.name if self.in_hand else ""
        passing = {"held": held, "pasted": self._pasted.value, "length": str(self._length)}
        return {**self._state(), **passing}

    def _resume(self, state: links.State) -> None:
        draft = _draft_in(state)
        self._length = whole_number(state.get("length", self._length), "the length", 1, MAX_SIDE)
        self._change(draft, "")
        self._pasted.value = state.get("pasted", "")
        for ship, _ in self._whole.ships:
            if ship.name == state.get("held"):
                self._placer.pick_up(ship)


def draft_state(draft: Draft) -> links.State:
    """A board and its ships, if any, as a link holds them."""
    if draft.ships:
        return links.fleet_state(draft.fleet())
    return {"board": str(draft.board), "touching": draft.touching, "fleet": ""}


def _draft_in(state: links.State) -> Draft:
    if state.get("fleet") != "":
        return Draft.of(links.fleet_from(state))
    touching = one_of(TOUCHING, state.get("touching", "allowed"), "touching")
    return Draft(as_board(state.get("board", 10)), touching)
