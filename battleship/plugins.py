"""How the library finds a book's own parts: its exercises, instruments, claims and so on.

Each is an entry point in the group `battleship`, so the library never names a book's package.
"""

from importlib import import_module
from types import ModuleType

from .core.errors import BattleshipError

KNOWN_PARTS: dict[str, str] = {}
"""Each part's module, once found. A host that fills this in beforehand is spared the search."""


def book_part(name: str) -> ModuleType:
    """The module that the installed book gives for this part."""
    if name not in KNOWN_PARTS:
        from importlib.metadata import entry_points  # late, as it is slow to import

        KNOWN_PARTS.update({entry.name: entry.value for entry in entry_points(group="battleship")})
    if name not in KNOWN_PARTS:
        raise BattleshipError(f"the book's {name} are not installed; run: python -m pip install .")
    return import_module(KNOWN_PARTS[name])
