"""`battleship fleet`."""

import argparse
import json

from battleship.core.rules import Rules
from battleship.notation import read_file, read_fleet

from .terminal import grid

HELP = "check a fleet against the rules, and draw it"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the fleet, or - for standard input")


def run(args: argparse.Namespace, rules: Rules) -> int:
    fleet = read_file(args.file, lambda text: read_fleet(text, rules))
    board = rules.board
    if args.json:
        ships = [{"name": ship.name, "squares": board.names(at).split()} for ship, at in fleet]
        print(json.dumps({"ships": ships}))
    else:
        marks = {square: ship.name[0] for ship, placement in fleet for square in placement}
        print(grid(board, marks), fleet, sep="\n\n")
    return 0
