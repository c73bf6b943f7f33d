"""The changes to a fleet that no drag can make, in the editor and on a hunted board."""

from collections.abc import Callable

from ...core.board import as_board
from ...core.errors import counted
from ...core.placing import Draft
from ...core.rules import TOUCHING, Rules
from ...notation import links
from ...notation.fleets import read_any_fleet, write_fleet
from ...notation.text import accounting, decoded, passed_over
from . import controls
from .console import Act
from .files import FileButton
from .own_fleet import dealt, fresh_seed
from .presets import PRESETS, preset

_OWN = "Your own"
_PRESET_NAMES = {preset(name): name for name in PRESETS}


class FleetSettings:
    """Controls that offer a new draft and its news to `changed`.

    Attributes:
        parts: The controls, to be laid out under a fold.
        pasted: The box for a fleet as text.
    """

    def __init__(
        self, act: Act, draft: Callable[[], Draft], changed: Callable[[Draft, str], None]
    ) -> None:
        self._draft, self._changed, self._files_shown = draft, changed, False
        self._presets = controls.choice("Fleet", [*PRESETS, _OWN], act(self._pick_preset))
        self._size = controls.entry("Board", act(self._resize))
        self._ships = controls.entry("Ships", act(self._set_ships))
        self._touching = controls.choice("Touching", TOUCHING, act(self._pick_touching))
        self._reveal = controls.button("", act(self._toggle_files))
        self.pasted = controls.text_area("Paste a list or a grid", 5, "Carrier B5-B9")
        self._save = FileButton("Download", act(self._download))
        read = controls.button("Read it", act(lambda: self._read(self.pasted.value)))
        upload = FileButton("Upload", act(self._read), opens=True)
        self._files = controls.column(self.pasted, controls.row(read, upload, self._save))
        fields = controls.styled(self._presets, "wide"), self._size, self._ships, self._touching
        self.parts = [controls.row(*fields, self._reveal), self._files]

    def show(self, draft: Draft) -> None:
        """Make the controls show a draft."""
        self._presets.value = _PRESET_NAMES.get(draft, _OWN)
        self._size.value, self._touching.value = str(draft.board), draft.touching
        self._ships.value = links.ships_text(draft.rules()) if draft.ships else ""
        shown = self._files_shown
        self._reveal.description = "Hide files" if shown else "Paste, upload or download"
        controls.show_if(shown, self._files)

    def _pick_preset(self, name: str) -> None:
        if name != _OWN:
            self._changed(preset(name), f"{name}.")

    def _resize(self, size: str) -> None:
        board = as_board(size)
        fitted = self._draft().under(board, self._draft().touching, fresh_seed())
        self._refit(fitted, f"The board is now {board}.")

    def _pick_touching(self, touching: str) -> None:
        fitted = self._draft().under(self._draft().board, touching, fresh_seed())
        self._refit(fitted, f"Touching is set to {touching}.")

    def _refit(self, fitted: Draft, news: str) -> None:
        moved = fitted.spans != self._draft().spans
        self._changed(fitted, news + " The ships were dealt again to suit." * moved)

    def _set_ships(self, ships: str) -> None:
        now = self._draft()
        self._changed(*dealt(Rules(now.board, ships, now.touching)))

    def _toggle_files(self) -> None:
        self._files_shown = not self._files_shown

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
