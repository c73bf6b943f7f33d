"""The changes to a fleet that no drag can make, in the editor and on a hunted board."""

from collections.abc import Callable

from ...core.board import Board, as_board
from ...core.errors import counted
from ...core.rules import TOUCHING
from ...notation import links
from ...notation.fleets import read_any_fleet, write_fleet
from ...notation.text import accounting, decoded, passed_over
from . import controls
from .console import Act
from .draft import Draft
from .files import FileButton
from .own_fleet import PRESETS, dealt_afresh, fresh_seed, opening_draft

_DRAFTS = {name: opening_draft(name) for name in PRESETS}


class FleetSettings:
    """Controls, in `parts`, that offer a new draft and its news to `changed`."""

    def __init__(
        self, act: Act, draft: Callable[[], Draft], changed: Callable[[Draft, str], None]
    ) -> None:
        self._draft, self._changed = draft, changed
        self._presets = controls.choice("Fleet", [], act(self._pick_preset))
        self._size = controls.entry("Board", act(self._resize))
        self._ships = controls.entry("Ships", act(lambda s: changed(*dealt_afresh(draft(), s))))
        self._touching = controls.choice("Touching", TOUCHING, act(self._pick_touching))
        self._reveal = controls.Toggle(act, "Paste, upload or download", "Hide files")
        self.pasted = controls.text_area("Paste a list or a grid", 5, "Carrier B5-B9")
        self._save = FileButton("Download", act(self._download))
        read = controls.button("Read it", act(lambda: self._read(self.pasted.value)))
        upload = FileButton("Upload", act(self._read), opens=True)
        self._files = controls.column(self.pasted, controls.row(read, upload, self._save))
        fields = controls.styled(self._presets, "wide"), self._size, self._ships, self._touching
        self.parts = [controls.row(*fields, self._reveal.button), self._files]

    def show(self, draft: Draft) -> None:
        """Make the controls show a draft."""
        controls.show_name(self._presets, _DRAFTS, draft)
        self._size.value, self._touching.value = str(draft.board), draft.touching
        self._ships.value = links.ships_text(draft.rules()) if draft.ships else ""
        controls.show_if(self._reveal, self._files)

    def _pick_preset(self, name: str) -> None:
        if name in _DRAFTS:
            self._changed(_DRAFTS[name], f"{name}.")

    def _resize(self, size: str) -> None:
        board = as_board(size)
        self._refit(board, self._draft().touching, f"The board is now {board}.")

    def _pick_touching(self, touching: str) -> None:
        self._refit(self._draft().board, touching, f"Touching is set to {touching}.")

    def _refit(self, board: Board, touching: str, news: str) -> None:
        fitted = self._draft().under(board, touching, fresh_seed())
        moved = fitted.spans != self._draft().spans
        self._changed(fitted, news + " The ships were dealt again to suit." * moved)

    def _read(self, source: str | bytes) -> None:
        now = self._draft()
        passed: list[str] = []
        with accounting(passed.extend):
            text = source if isinstance(source, str) else decoded(source)
            fleet = read_any_fleet(text, now.board, now.touching, [ship for ship, _ in now.ships])
        news = f"Read {counted(len(fleet.placements), 'ship')}.{passed_over(passed)}"
        self._changed(Draft.of(fleet), news)

    def _download(self) -> None:
        self._save.download("fleet.txt", write_fleet(self._draft().fleet()))
