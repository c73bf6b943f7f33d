"""Reading what people write and save: fleets, logs of shots, and a class's results.

Every part of an input is read, or refused with the cause, or named as passed over. Nothing that
could be read in two ways is guessed at.

Start with `logs`, the simplest reader, and then `fleets` and `class_results`. All three stand on
`text`, which turns bytes into text, and `rows`, which turns text into lines and cells.
"""

from .class_results import read_results
from .fleets import read_fleet, read_fleets
from .logs import read_log
from .text import read_file

__all__ = ["read_file", "read_fleet", "read_fleets", "read_log", "read_results"]
