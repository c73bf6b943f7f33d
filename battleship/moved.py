"""Import paths that copies of the book still use, and where their names live now."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "battleship.board": "battleship.core.board",
    "battleship.dealing": "battleship.core.dealing",
    "battleship.dice": "battleship.core.dice",
    "battleship.errors": "battleship.core.errors",
    "battleship.fleets": "battleship.core.fleets",
    "battleship.game": "battleship.core.game",
    "battleship.rules": "battleship.core.rules",
    "battleship.view": "battleship.core.view",
    "battleship.inference.density": "battleship.strategies.arrays",
    "battleship.palette": "battleship.plots.palette",
    "battleship.scene": "battleship.plots.scene",
    "battleship.submissions": "battleship.classroom.handins.ranking",
    "battleship.classroom.checks_counting": "battleship.classroom.checks",
    "battleship.classroom.checks_game": "battleship.classroom.checks",
    "battleship.classroom.checks_hiding": "battleship.classroom.checks",
    "battleship.classroom.checks_optimal": "battleship.classroom.checks",
    "battleship.classroom.verdicts": "battleship.classroom.checks.verdicts",
    "battleship.classroom.sheets_games": "battleship.classroom.sheets.games",
    "battleship.classroom.sheets_proofs": "battleship.classroom.sheets.proofs",
}


class _Forwarder:
    """An import hook. An old path gives a module that passes every question on to the new one."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        new = import_module(MOVED[old.__name__])
        vars(old).update(__getattr__=lambda name: getattr(new, name), __doc__=new.__doc__)


def keep_old_paths() -> None:
    """Make the paths in `MOVED` importable."""
    # First in line, or a folder of old bytecode left by an upgrade would pass for the package.
    sys.meta_path.insert(0, _Forwarder())
