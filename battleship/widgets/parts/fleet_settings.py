"""The changes to a fleet that no drag can make, in the editor and on a hunted board."""

from collections.abc import Callable

from ...core.board import Board, as_board
from ...core.errors import counted
from ...core.rules import TOUCHING
from ...notation import links
from ...notation.fleets import read_any_fleet, write_fleet
from ...notation.text import accounting, decoded, passed_over
from . import ui
from .draft import Draft
from .files import FileButton
from .own_fleet import PRESETS, dealt_afresh, fresh_seed, opening_draft
from .placer import Placer

_DRAFTS = {name: opening_draft(name) for name in PRESETS}


class FleetSettings:
    """Controls, in `parts`, that offer a new draft and its news to `changed`.

    Args:
        placer: Knows the ships as they are.
        changed: Takes the new draft, and says the news.
        pasted: Gives and sets what is in the box for pasting.
    """

    def __init__(
        self, placer: Placer, changed: Callable[[Draft, str], None], pasted: tuple[ui.Get, ui.Set]
    ) -> None:
        self._placer, self._changed, self._files_shown = placer, changed, False
        self._save = FileButton("Download", self._download)
        shown = ui.attribute(self, "_files_shown")
        presets = ui.named_choice("Fleet", lambda: _DRAFTS, lambda: placer.standing, self._pick)
        settings = ui.row(
            ui.wide(presets),
            ui.entry("Board", lambda: placer.draft.board, self._resize),
            ui.entry("Ships", self._ships, lambda text: changed(*dealt_afresh(placer.draft, text))),
            ui.choice("Touching", TOUCHING, lambda: placer.draft.touching, self._pick_touching),
            ui.toggle("Paste, upload or download", "Hide files", *shown),
        )
        box = ui.text_area("Paste a list or a grid", 5, "Carrier B5-B9", *pasted)
        read = ui.button("Read it", lambda: self._read(box.value))
        files = ui.row(read, FileButton("Upload", self._read, opens=True), self._save)
        self.parts = [settings, ui.when(lambda: self._files_shown, ui.column(box, files))]

    def _ships(self) -> str:
        draft = self._placer.standing
        return links.ships_text(draft.rules()) if draft.ships else ""

    def _pick(self, name: str) -> None:
        if name in _DRAFTS:
            self._changed(_DRAFTS[name], f"{name}.")

    def _resize(self, size: str) -> None:
        board = as_board(size)
        self._refit(board, self._placer.draft.touching, f"The board is now {board}.")

    def _pick_touching(self, touching: str) -> None:
        self._refit(self._placer.draft.board, touching, f"Touching is set to {touching}.")

    def _refit(self, board: Board, touching: str, news: str) -> None:
        fitted = self._placer.draft.under(board, touching, fresh_seed())
        moved = fitted.spans != self._placer.draft.spans
        self._changed(fitted, f"{news} The ships were dealt again to suit." if moved else news)

    def _read(self, source: str | bytes) -> None:
        now = self._placer.draft
        passed: list[str] = []
        with accounting(passed.extend):
            text = source if isinstance(source, str) else decoded(source)
            fleet = read_any_fleet(text, now.board, now.touching, [ship for ship, _ in now.ships])
        news = f"Read {counted(len(fleet.placements), 'ship')}.{passed_over(passed)}"
        self._changed(Draft.of(fleet), news)

    def _download(self) -> None:
        self._save.download("fleet.txt", write_fleet(self._placer.draft.fleet()))
