"""Playing many games, and measuring how strategies do.

Start at `simulate`, in `runs`, which plays every strategy on the same fleets. `results` turns the
shots into means with their errors, and into paired differences. `shot_table` gives a row for each
shot, and `stored` reads back a run that was too long to repeat.
"""

from .results import Estimate, Result, estimate
from .runs import simulate
from .shot_tables import shot_table
from .stored import stored

__all__ = ["Estimate", "Result", "estimate", "shot_table", "simulate", "stored"]
