"""The fleet of an instrument that follows no editor, and what it shares with the editor."""

import secrets

import traitlets

from ...core.board import Board, as_board
from ...core.dealing import deal
from ...core.errors import BattleshipError
from ...core.fleets import Fleet
from ...core.rules import STANDARD_SHIPS, TOUCHING, Rules, one_of
from ...notation import links
from ...notation.phrases import read_run
from .draft import Draft

PRESETS = {
    "Standard fleet": "A3-A7 D9-G9 E2-G2 I5-I7 D5-D6",
    "Lone destroyer": "J9-J10",
    "Two cruisers": "C5-C7 G2-G4",
    "Dodges 43 shots": "B5-B9 E7-E10 I4-I6 C6-C8 D8-D9",
    "With a one-square ship": "B2-B5 E8-G8 H3-H4 E4",
}


def opening_draft(fleet: Fleet | str) -> Draft:
    """A fleet, or the preset of that name, which is on the 10x10 board."""
    if isinstance(fleet, Fleet):
        return Draft.of(fleet)
    if str(fleet) not in PRESETS:
        raise BattleshipError(f"the editor starts from a fleet, or one of: {', '.join(PRESETS)}")
    runs = [read_run(span, Board(), None) for span in PRESETS[fleet].split()]
    return Draft.of(Fleet(Rules(ships=map(len, runs)), runs))


def fresh_seed() -> int:
    """A seed with few enough digits to copy into `deal`."""
    return secrets.randbelow(100_000)


def dealt_afresh(draft: Draft, ships: str | None = None) -> tuple[Draft, str]:
    """These ships, or else the draft's, or else the standard ones, dealt anew; and the news."""
    seed, usual = fresh_seed(), [ship for ship, _ in draft.ships] or STANDARD_SHIPS
    rules = Rules(draft.board, usual if ships is None else ships, draft.touching)
    return Draft.of(deal(rules, seed)), f"Dealt at random, with seed {seed}."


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

    def randomise(self) -> None:
        """Deal the ships afresh."""
        self.draft, _ = dealt_afresh(self.draft)
