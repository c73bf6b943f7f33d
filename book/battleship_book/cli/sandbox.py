"""`battleship sandbox`."""

import argparse
import json

from battleship.core.rules import Rules

from ..sandbox.deno import set_up

HELP = "fetch the Python in which a tournament's entries run, if it is not here yet"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(args: argparse.Namespace, rules: Rules) -> int:
    folder = str(set_up())
    print(json.dumps({"folder": folder}) if args.json else f"The sandbox is ready, in {folder}")
    return 0
