"""The fleet of an instrument that follows no editor, and what it shares with the editor."""

import secrets

import traitlets

from ...core.board import as_board
from ...core.dealing import deal
from ...core.errors import BattleshipError
from ...core.fleets import Fleet
from ...core.placing import Draft
from ...core.rules import STANDARD_SHIPS, TOUCHING, Rules, one_of
from ...notation import links
from .presets import PRESETS, preset


def opening_draft(fleet: Fleet | str) -> Draft:
    """A fleet, or the preset of that name."""
    if isinstance(fleet, Fleet):
        return Draft.of(fleet)
    if str(fleet) not in PRESETS:
        raise BattleshipError(f"the editor starts from a fleet, or one of: {', '.join(PRESETS)}")
    return preset(fleet)


def fresh_seed() -> int:
    """A seed with few enough digits to copy into `deal`."""
    return secrets.randbelow(100_000)


def dealt(rules: Rules) -> tuple[Draft, str]:
    """A random fleet, and the news of it."""
    seed = fresh_seed()
    return Draft.of(deal(rules, seed)), f"Dealt at random, with seed {seed}."


def dealt_afresh(draft: Draft) -> tuple[Draft, str]:
    """The same ships dealt at random, or the standard ones if there are none; and the news."""
    ships = [ship for ship, _ in draft.ships]
    return dealt(Rules(draft.board, ships or STANDARD_SHIPS, draft.touching))


def draft_state(draft: Draft) -> links.State:
    """A board and its ships, if any, as a link holds them."""
    if draft.ships:
        return links.fleet_state(draft.fleet())
    return {"board": str(draft.board), "touching": draft.touching, "fleet": ""}


def draft_in(state: links.State) -> Draft:
    """The board and its ships, if any, that a link holds."""
    if state.get("fleet") != "":
        return Draft.of(links.fleet_from(state))
    touching = one_of(TOUCHING, state.get("touching", "allowed"), "touching")
    return Draft(as_board(state.get("board", 10)), touching)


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
