"""Exact probabilities for any position, and optimal play on small boards.

Start at `analyse`, in `posterior`. It turns a log into a `position` (the places left to each ship),
counts the fleets that fit, and returns an `analysis`. `exact` picks the cheapest of three counters,
which all give the same numbers:

- `listing` suits any rules, and is the one to read first.
- `lines` is quickest where ships may touch. It rests on `tables`.
- `sweep` copes with many ships that may not. It rests on `frontier` and `kinds`.

Where all three would take too long, `estimates` falls back on `sampling`. `weighing` and `fitting`
add a prior, and `steps` lets long work pause. `optimal` and `sonar` stand on their own.
"""

from .analysis import Analysis
from .fitting import fit_prior
from .optimal import Solver
from .posterior import analyse, analyse_in_steps
from .sonar import Seabed, wreck_site
from .tables import multiply

__all__ = [
    "Analysis",
    "Seabed",
    "Solver",
    "analyse",
    "analyse_in_steps",
    "fit_prior",
    "multiply",
    "wreck_site",
]
