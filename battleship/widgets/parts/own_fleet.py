"""The fleet of an instrument that follows no editor, and what it shares with the editor."""

import secrets
from collections.abc import Callable

import traitlets

from ...core.board import Board, as_board
from ...core.dealing import deal
from ...core.errors import BattleshipError
from ...core.fleets import Fleet
from ...core.placing import Draft
from ...core.rules import STANDARD_SHIPS, Rules
from ...notation import links
from . import controls
from .console import Act
from .presets import PRESETS, preset

OWN = "Your own"
_SEEDS = 100_000  # few enough digits to copy into `deal`
_PRESET_NAMES = {preset(name): name for name in PRESETS}


def opening_draft(fleet: Fleet | str) -> Draft:
    """A fleet, or the preset of that name."""
    if isinstance(fleet, Fleet):
        return Draft.of(fleet)
    if str(fleet) not in PRESETS:
        raise BattleshipError(f"the editor starts from a fleet, or one of: {', '.join(PRESETS)}")
    return preset(fleet)


def preset_name(draft: Draft) -> str:
    """What the list of fleets calls a draft."""
    return _PRESET_NAMES.get(draft, OWN)


def dealt_afresh(draft: Draft) -> tuple[Draft, str]:
    """The same ships dealt at random, or the standard ones if there are none; and the news."""
    seed, ships = secrets.randbelow(_SEEDS), [ship for ship, _ in draft.ships]
    rules = Rules(draft.board, ships or STANDARD_SHIPS, draft.touching)
    return Draft.of(deal(rules, seed)), f"Dealt at random, with seed {seed}."


def refitted(draft: Draft, board: Board, touching: str, news: str) -> tuple[Draft, str]:
    """The ships under other rules; and the news, which says if they had to move."""
    fitted = draft.under(board, touching, secrets.randbelow(_SEEDS))
    return fitted, news + " The ships were dealt again to suit." * (fitted.spans != draft.spans)


class OwnFleet(traitlets.HasTraits):
    """Stands in for an editor, without the cost of its widgets."""

    draft = traitlets.Instance(Draft)
    in_hand = None

    @property
    def fleet(self) -> Fleet:
        """The fleet, under rules that have exactly its ships."""
        return self.draft.fleet()

    @fleet.setter
    def fleet(self, fleet: Fleet) -> None:
        self.draft = Draft.of(fleet)

    def randomise(self) -> None:
        """Deal the ships afresh."""
        self.draft, _ = dealt_afresh(self.draft)


class FleetSettings:
    """The changes that no drag can make. Each offers a draft and its news to `changed`."""

    def __init__(self, act: Act, own: OwnFleet, changed: Callable[[Draft, str], None]) -> None:
        def pick(name: str) -> None:
            if name != OWN:
                changed(preset(name), f"{name}.")

        def resize(size: str) -> None:
            board = as_board(size)
            changed(*refitted(own.draft, board, own.draft.touching, f"The board is now {board}."))

        def set_ships(ships: str) -> None:
            changed(*dealt_afresh(Draft.of(deal(own.draft.rules().replace(ships=ships)))))

        self._own = own
        self._presets = controls.choice("Fleet", [*PRESETS, OWN], act(pick))
        self._size = controls.entry("Board", act(resize))
        self._ships = controls.entry("Ships", act(set_ships))
        self.box = controls.row(controls.styled(self._presets, "wide"), self._size, self._ships)

    def show(self) -> None:
        """Make the controls show the fleet."""
        draft = self._own.draft
        self._presets.value, self._size.value = preset_name(draft), str(draft.board)
        self._ships.value = links.ships_text(draft.rules())
