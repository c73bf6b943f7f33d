"""The whole game, for two sides. The instrument and `battleship play` are both fronts to this.

Start at `Match`, in `engine`, which is one game. A `Setup` (in `levels`) says what is played, and a
`Series` keeps the score from game to game. `commitment` shows that the computer did not cheat,
`review` gives hints and weighs skill against luck, and `saving` writes it all to a file.
"""

from .commitment import audit, fleet_in
from .engine import Match
from .levels import DYK, FRIEND, LEVELS, Setup
from .measuring import measured
from .review import review, verdict
from .series import Series

__all__ = [
    "DYK",
    "FRIEND",
    "LEVELS",
    "Match",
    "Series",
    "Setup",
    "audit",
    "fleet_in",
    "measured",
    "review",
    "verdict",
]
