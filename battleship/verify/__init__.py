"""The book's exact claims, checked against a second engine, and faults to test the checks with.

To add claims, add a module to the book's `claims`.
"""

from . import plain
from .claims import Finding, verdicts
from .mutation import FaultReport, trials

__all__ = ["FaultReport", "Finding", "plain", "trials", "verdicts"]
