"""Playing many games, and measuring how strategies do."""

from .results import Estimate, Result, estimate
from .runs import simulate
from .shot_tables import shot_table
from .stored import stored

__all__ = ["Estimate", "Result", "estimate", "shot_table", "simulate", "stored"]
