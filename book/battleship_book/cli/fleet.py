"""`battleship fleet`."""

import argparse

from battleship.core.rules import Rules
from battleship.notation import read_file, read_fleet

from .report import Report
from .terminal import grid

HELP = "check a fleet against the rules, and draw it"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the fleet, or - for standard input")


def run(args: argparse.Namespace, rules: Rules) -> Report:
    fleet = read_file(args.file, lambda text: read_fleet(text, rules))
    marks = {square: ship.name[0] for ship, placement in fleet for square in placement}
    ships = [{"name": ship.name, "squares": rules.board.names(at).split()} for ship, at in fleet]
    return Report(f"{grid(rules.board, marks)}\n\n{fleet}", {"ships": ships})
