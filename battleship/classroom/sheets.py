"""What the book's printable sheets show, so that a lesson can draw the same boards."""

from ..plugins import book_part

__all__ = ["LEAKY", "open_fleet"]

LEAKY: tuple[int, ...] = book_part("sheets").LEAKY
open_fleet = book_part("sheets").open_fleet
