"""`battleship guarantee`."""

import argparse
from string import ascii_lowercase

from battleship.core.board import Board
from battleship.core.errors import counted
from battleship.core.rules import Rules
from battleship.guarantees import Guarantee, guarantee

from .report import Report
from .terminal import grid

HELP = "find the fewest shots sure to touch the shortest and the longest ship, with proofs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The rules are all that it needs."""


def run(args: argparse.Namespace, rules: Rules) -> Report:
    board = rules.board
    lengths = {"every_ship": min(rules.lengths), "first_contact": max(rules.lengths)}
    by_length = {length: guarantee(board, length) for length in set(lengths.values())}
    sections, data = [], {}
    for promise, length in lengths.items():
        best = by_length[length]
        aim = "touch every ship" if promise == "every_ship" else "make first contact"
        letters = {s: ascii_lowercase[i % 26] for i, run in enumerate(best.packing) for s in run}
        sections.append(
            f"Enough to {aim}: {counted(len(best.squares), 'shot')}, marked X.\n\n"
            f"{grid(board, dict.fromkeys(best.squares, 'X'))}\n\n"
            f"{_standing(best, length, len(rules.ships) == 1)}\n"
            f"Each of these {len(best.packing)} places for it needs a shot of its own:\n\n"
            f"{grid(board, letters)}\n"
        )
        data[promise] = _as_json(board, best)
    return Report("\n".join(sections), data)


def _standing(best: Guarantee, length: int, alone: bool) -> str:
    """How much is proved about a pattern."""
    ship = f"a lone ship of length {length}"
    limit = "" if alone else "; for the whole fleet it is an upper bound"
    if not best.least:
        needs = f"{len(best.packing)} to {len(best.squares)}"
        return f"That is not proved least: {ship} needs from {needs}{limit}."
    if len(best.packing) < len(best.squares):
        return f"That is least for {ship}, by a full search{limit}."
    return f"That is least for {ship}{limit}."


def _as_json(board: Board, best: Guarantee) -> dict[str, object]:
    return {
        "shots": len(best.squares),
        "squares": board.names(best.squares).split(),
        "packing": [board.names(placement).split() for placement in best.packing],
        "least": best.least,
    }
