"""How the computer shows that its ships stayed put: a salted hash first, and its text last."""

from collections.abc import Iterable
from hashlib import sha256

from ..core.answers import Answer
from ..core.errors import BattleshipError
from ..core.fleets import Fleet, on_one_line
from ..core.referee import Referee
from ..core.rules import Rules
from ..notation import read_fleet
from ..notation.logs import answer_text
from ..notation.phrases import take_ship
from ..notation.text import plain


def opening_of(fleet: Fleet, salt: str) -> str:
    """The line of text that is kept secret until the end.

    >>> opening_of(read_fleet("A1-A3 \\n B1-C1", Rules(ships=[3, 2])), "5a17")
    '5a17: Cruiser A1-A3, Destroyer B1-C1'
    """
    return f"{salt}: {on_one_line(fleet)}"


def digest_of(opening: str) -> str:
    """The SHA-256 of a text, which is shown at the start."""
    return sha256(opening.encode()).hexdigest()


def fleet_in(opening: str, rules: Rules | None = None) -> Fleet:
    """The fleet that an opening names."""
    rules, lines = rules or Rules(), opening.partition(": ")[2].split(", ")
    named = {take_ship(plain(line), rules)[0] for line in lines}
    if missing := [ship.name for ship in rules.ships if ship not in named]:
        raise BattleshipError(f"the opened fleet has no {' and no '.join(missing)}")
    return read_fleet("\n".join(lines), rules)


def audit(digest: str, opening: str, log: Iterable[Answer], rules: Rules) -> str | None:
    """How the hider cheated, or None if it did not. This uses only what the shooter was shown."""
    if digest_of(opening) != digest:
        return "the opened text does not have the hash that was shown at the start"
    try:
        referee = Referee(fleet_in(opening, rules))
    except BattleshipError as error:
        return str(error)
    for heard in log:
        if (truth := referee.fire(heard.square)) != heard:
            said, due = (answer_text(answer, rules.board) for answer in (heard, truth))
            return f"the answer was {said}, but the opened fleet gives {due}"
    return None
