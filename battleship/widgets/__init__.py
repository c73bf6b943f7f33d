"""The book's instruments: boards with controls, for a reader to work by hand.

They run unchanged in JupyterLab and, through Pyodide, on the site. They are wiring: every rule of
the game is in the packages below this one.

To see how one is made, read `painter.py`, and then `parts/fields.py` and `parts/ui.py`. An
instrument declares the fields of its state and lays out controls that show them. Redrawing,
keeping in the browser, links and Undo follow from that.

Each is imported on first use, so that a page whose instruments need no numpy never loads it.
"""

from importlib import import_module
from typing import Any

from ..plugins import book_part

_MODULES = {
    "Advisor": "advisor",
    "BattleshipGame": "game",
    "ClassResults": "class_results",
    "CodeBox": "code_box",
    "FleetEditor": "editor",
    "PairedSimulation": "simulation",
    "ParityHunter": "hunter",
    "PatternPainter": "painter",
    "Replay": "replay",
}
# These serve one chapter each, or the exercises, and so live with the book.
_OF_THE_BOOK = {
    "DodgingDestroyer": "dodger",
    "PaintedAnswer": "painted_answer",
    "ScoreMyFleet": "scorer",
    "OptimalExplorer": "explorer",
    "CardTrick": "card_trick",
    "DodgingFleet": "dodging_fleet",
    "Islands": "island_painter",
    "SalvoDial": "salvo_dial",
    "SonarSearch": "sonar_search",
}
__all__ = sorted(_MODULES | _OF_THE_BOOK)


def __getattr__(name: str) -> Any:
    if name in _OF_THE_BOOK:
        home = book_part("instruments").__name__
        return getattr(import_module(f".{_OF_THE_BOOK[name]}", home), name)
    if name not in _MODULES:
        raise AttributeError(f"there is no instrument called {name}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
