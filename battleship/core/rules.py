"""The settings that make an edition of the game."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .answers import ANNOUNCEMENTS, Announcement
from .berths import TOO_CLOSE
from .board import MAX_SIDE, Board, Square, as_board, squares_in
from .errors import BattleshipError, quoted, whole_number

MAX_SHIPS = 20
TOUCHING = tuple(TOO_CLOSE)
ANNOUNCE = tuple(ANNOUNCEMENTS)


class Ship(NamedTuple):
    """A ship's name and its length in squares."""

    name: str
    length: int


STANDARD_SHIPS = (
    Ship("Carrier", 5),
    Ship("Battleship", 4),
    Ship("Cruiser", 3),
    Ship("Submarine", 3),
    Ship("Destroyer", 2),
)


_APART = {"touching": "never", "announce": "sunk", "again": "yes"}
EDITIONS: dict[str, dict[str, str]] = {
    "standard": {},
    "dyk": {"announce": "name"},
    "russian": {"ships": "4,3,3,2,2,2,1,1,1,1", **_APART},
    "german": {"ships": "5,4,4,3,3,3,2,2,2,2", **_APART},
    "sea-battle-9": {"board": "9x9", "ships": "4,4,4,3,3,3,3,3", **_APART},
    "sea-battle-8": {"board": "8x8", "ships": "4,3,3,3,2,2,2", **_APART},
}
SETTINGS = ("board", "ships", "touching", "announce", "land", "salvo", "again", "edition")
AFLOAT = "afloat"
_FLEETS_NAMED_BY_LENGTH = {edition["ships"] for edition in EDITIONS.values() if "ships" in edition}
_LENGTH_NAMES = {1: "One", 2: "Two", 3: "Three", 4: "Four", 5: "Five"}


class _Usual(str):
    """A setting that was not given, and so is left to the edition."""


# The defaults are marked, so that they can be told from the same values given on purpose.
_BOARD, _TOUCHING, _ANNOUNCE = _Usual("10x10"), _Usual("allowed"), _Usual("sunk-name")
_SHIPS = (*STANDARD_SHIPS,)


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """A board, its ships, whether ships may touch, what an answer tells, and how turns go.

    Each setting is written as on the command line. An `edition` supplies those that are not given.

    >>> Rules(board=6, ships=[3, 3])
    Rules(board='6x6', ships='Cruiser:3,Submarine:3', touching='allowed', announce='sunk-name')
    >>> Rules(ships="Ketch:4,Sloop:2", touching="never").lengths
    (4, 2)
    """

    board: Board
    ships: tuple[Ship, ...]
    touching: str
    announce: str
    salvo: int | str
    again: bool

    def __init__(
        self,
        board: Board | int | str = _BOARD,
        ships: str | Iterable[int | Ship] = _SHIPS,
        touching: str = _TOUCHING,
        announce: str = _ANNOUNCE,
        *,
        land: str | Iterable[Square | str] | None = None,
        salvo: int | str = 1,
        again: bool | str | None = None,
        edition: str = "standard",
    ) -> None:
        usual = EDITIONS[one_of(EDITIONS, edition, "the edition")]

        def setting(name: str, given: Any) -> Any:
            left_out = given is None or given is _SHIPS or isinstance(given, _Usual)
            return usual.get(name, given) if left_out else given

        board = as_board(setting("board", board))
        if land is not None:
            board = Board(board.rows, board.columns, frozenset(squares_in(board, land)))
        vars(self).update(
            board=board,
            ships=_named_ships(setting("ships", ships)),
            touching=one_of(TOUCHING, setting("touching", touching), "touching"),
            announce=one_of(ANNOUNCE, setting("announce", announce), "announce"),
            salvo=_salvo(salvo),
            again=_yes_or_no(setting("again", again), "again"),
        )
        self._check_room()

    def _check_room(self) -> None:
        board = self.board
        for name, length in self.ships:
            if not board.placements(length):
                raise BattleshipError(
                    f"the fleet cannot fit: {name} is {length} squares long, and the board is"
                    f" {board}{', with land in the way' if board.land else ''}"
                )
        if sum(self.lengths) > len(board.water):
            raise BattleshipError(
                f"the fleet cannot fit: its ships cover {sum(self.lengths)} squares,"
                f" and the {board} board has {len(board.water)}{' of water' if board.land else ''}"
            )

    @property
    def lengths(self) -> tuple[int, ...]:
        """The ships' lengths, in order."""
        return tuple(ship.length for ship in self.ships)

    @property
    def announcement(self) -> Announcement:
        """What `announce` means: whether an answer tells of sinkings, names and places."""
        return ANNOUNCEMENTS[self.announce]

    def settings(self) -> dict[str, str]:
        """The settings as text, such that `Rules(**settings)` gives these rules.

        `land`, `salvo` and `again` are there only if they are in use.
        """
        extras = {
            "land": ",".join(map(self.board.name, sorted(self.board.land))),
            "salvo": "" if self.salvo == 1 else str(self.salvo),
            "again": "yes" if self.again else "",
        }
        return {
            "board": str(self.board),
            "ships": ",".join(f"{name}:{length}" for name, length in self.ships),
            "touching": self.touching,
            "announce": self.announce,
            **{name: text for name, text in extras.items() if text},
        }

    def replace(self, **settings: Any) -> "Rules":
        """These rules with some settings changed. A new edition changes them all."""
        kept = {} if "edition" in settings else self.settings()
        if isinstance(settings.get("board"), Board):  # which brings its own land
            kept.pop("land", None)
        return Rules(**{**kept, **settings})

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={text!r}' for key, text in self.settings().items())})"


def as_rules(rules: Rules | Board | int | str | None) -> Rules:
    """The rules meant: the standard ones for None, an edition's, or the game on a board: '8x8'."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str) and rules.strip().lower() in EDITIONS:
        return Rules(edition=rules)
    return Rules() if rules is None else Rules(board=rules)


def _salvo(salvo: int | str) -> int | str:
    if str(salvo).strip().lower() == AFLOAT:
        return AFLOAT
    return whole_number(salvo, f"a salvo, unless it is '{AFLOAT}',", 1, MAX_SIDE**2)


def _yes_or_no(value: bool | str | None, what: str) -> bool:
    if value is None or isinstance(value, bool):
        return bool(value)
    return one_of(("yes", "no"), value, what) == "yes"


def one_of(choices: Iterable[str], value: object, what: str) -> str:
    """`value` if it is one of the choices, or an error that lists them."""
    text = str(value).strip().lower()
    if text not in choices:
        raise BattleshipError(f"{what} must be one of {', '.join(choices)}; not {quoted(value)}")
    return text


def _named_ships(ships: str | Iterable[int | Ship]) -> tuple[Ship, ...]:
    if not isinstance(ships, Iterable):
        raise BattleshipError(f"ships is a list of lengths such as [5, 4, 3], not {quoted(ships)}")
    entries = ships.split(",") if isinstance(ships, str) else list(ships)
    if not 1 <= len(entries) <= MAX_SHIPS:
        raise BattleshipError(f"a fleet has 1 to {MAX_SHIPS} ships, not {len(entries)}")
    given = [_ship(entry) for entry in entries]
    nameless = not any(ship.name for ship in given)
    return (nameless and _by_length([ship.length for ship in given])) or _by_position(given)


def _by_length(lengths: list[int]) -> tuple[Ship, ...]:
    """An edition's fleet, as Five, Four A, Four B and so on. For any other lengths, nothing."""
    if ",".join(map(str, lengths)) not in _FLEETS_NAMED_BY_LENGTH:
        return ()
    twins = (
        f" {'ABCDE'[lengths[:at].count(n)]}" * (lengths.count(n) > 1)
        for at, n in enumerate(lengths)
    )
    return tuple(Ship(_LENGTH_NAMES[n] + twin, n) for n, twin in zip(lengths, twins, strict=True))


def former_ships(ships: Sequence[Ship]) -> tuple[Ship, ...]:
    """These ships as formats 1 and 2 name them, where an edition has Carrier, Ship3 and so on."""
    lengths = [ship.length for ship in ships]
    renamed = tuple(ships) == _by_length(lengths)
    return _by_position([Ship("", length) for length in lengths]) if renamed else tuple(ships)


def stored_rules(settings: dict[str, Any]) -> Rules:
    """The rules in a file, with an edition's ships under their present names."""
    rules = Rules(**settings)
    present = rules.replace(ships=rules.lengths)
    return present if former_ships(present.ships) == rules.ships else rules


def _by_position(given: list[Ship]) -> tuple[Ship, ...]:
    """The ships, with a standard name or else a number for each that has no name."""
    chosen = [ship.name.casefold() for ship in given]
    spare = [ship for ship in STANDARD_SHIPS if ship.name.casefold() not in chosen]
    named: list[Ship] = []
    for position, (name, length) in enumerate(given, 1):
        if not name:
            free = (ship.name for ship in spare if ship.length == length and ship not in named)
            name = next(free, f"Ship{position}")
        if any(name.casefold() == other.name.casefold() for other in named):
            raise BattleshipError(f"two ships are called {name}")
        named.append(Ship(name, length))
    return tuple(named)


def _ship(entry: int | str | Ship) -> Ship:
    """One entry of the ships setting; its name is empty if none was given."""
    length: int | str
    if isinstance(entry, Ship):
        name, length = entry
    else:
        name, _, length = str(entry).rpartition(":")
    name = " ".join(name.split())
    # A name must be told from the squares and separators around it in a fleet or a log.
    if len(name) > 30 or not name.isprintable() or re.search(r'[#,:;|"]', name):
        raise BattleshipError(
            f"a ship's name has at most 30 characters and none of # , : ; | \", not {quoted(name)}"
        )
    if re.match(r"([A-Za-z][- ]?)?\d+\b", name):
        raise BattleshipError(f"the ship's name {quoted(name)} could be mistaken for a square")
    return Ship(name, whole_number(length, "a ship's length", 1, MAX_SIDE))
