"""`battleship sandbox`."""

import argparse

from battleship.core.rules import Rules

from ..sandbox.deno import set_up
from .report import Report

HELP = "fetch the Python in which a tournament's entries run, if it is not here yet"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(args: argparse.Namespace, rules: Rules) -> Report:
    folder = str(set_up())
    return Report(f"The sandbox is ready, in {folder}", {"folder": folder})
