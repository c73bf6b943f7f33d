"""`battleship optimal`."""

import argparse
import json

from battleship.core.rules import Rules
from battleship.inference import Solver

from .terminal import rules_in_words

HELP = "find the least expected number of shots on a small board, exactly"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--worst-case", action="store_true", help="also find the fewest shots sure to be enough"
    )


def run(args: argparse.Namespace, rules: Rules) -> int:
    solver = Solver(rules)
    expected, first = solver.expected(), rules.board.name(solver.best_square())
    worst = {"worst_case": solver.worst_case()} if args.worst_case else {}
    if args.json:
        fraction = f"{expected.numerator}/{expected.denominator}"
        print(json.dumps({"expected": fraction, "first": first, **worst}))
        return 0
    print(f"{rules_in_words(rules)}\n")
    print(f"With best play, {expected} = {float(expected):.4f} shots are expected.")
    print(f"A best first shot is {first}.")
    if worst:
        print(
            f"The fewest shots sure to be enough, perhaps with other play: {worst['worst_case']}."
        )
    return 0
