"""How the library finds a book's own parts: its `exercises`, `claims`, `sheets` and `commands`.

Each is an entry point in the group `battleship`, so the library never names a book's package.
"""

from functools import cache
from types import ModuleType

from .core.errors import BattleshipError


@cache
def book_part(name: str) -> ModuleType:
    """The module that the installed book gives for this part."""
    from importlib.metadata import entry_points  # late, as it is slow to import in a page

    for entry in entry_points(group="battleship", name=name):
        module: ModuleType = entry.load()
        return module
    raise BattleshipError(f"the book's {name} are not installed; run: python -m pip install .")
