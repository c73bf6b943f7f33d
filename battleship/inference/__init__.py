"""Exact probabilities for any position, and optimal play on small boards."""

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
