"""`battleship optimal`."""

import argparse

from battleship.core.rules import Rules
from battleship.inference import Solver

from .report import Report
from .terminal import rules_in_words

HELP = "find the least expected number of shots on a small board, exactly"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--worst-case", action="store_true", help="also find the fewest shots sure to be enough"
    )


def run(args: argparse.Namespace, rules: Rules) -> Report:
    solver = Solver(rules)
    expected, first = solver.expected(), rules.board.name(solver.best_square())
    data: dict[str, object] = {"expected": f"{expected.numerator}/{expected.denominator}"}
    data["first"] = first
    words = f"With best play, {expected} = {float(expected):.4f} shots are expected."
    words += f"\nA best first shot is {first}."
    if args.worst_case:
        data["worst_case"] = worst = solver.worst_case()
        words += f"\nThe fewest shots sure to be enough, perhaps with other play: {worst}."
    return Report(f"{rules_in_words(rules)}\n\n{words}", data)
