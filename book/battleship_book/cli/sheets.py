"""`battleship sheets`."""

import argparse
from pathlib import Path

from battleship.core.dice import checked_seed
from battleship.core.rules import Rules

from .output import check_writable, make_folder, may_replace, numbered, tell_of
from .report import Report

HELP = "make a class set of printable sheets and answer keys, as PDFs"
_USUAL = "sheets"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pupils", metavar="N", default=32, help="2 to 200; default: 32")
    parser.add_argument("--seed", metavar="S", default=1, help="fixes the fleets; default: 1")
    parser.add_argument("--paper", default="a4", help="a4 or letter; default: a4")
    parser.add_argument("--out", metavar="FOLDER", help=f"default: {_USUAL}")


def run(args: argparse.Namespace, rules: Rules) -> Report:
    from ..sheets import undrawn_set

    seed = checked_seed(args.seed)
    documents = undrawn_set(rules, seed, args.pupils, args.paper)
    # The set stays together, so that new sheets are never left beside an old key.
    free = (x for x in numbered(_USUAL) if all(may_replace(x / name) for name in documents))
    out = Path(args.out or next(free))
    if not args.out and out != Path(_USUAL):
        tell_of(out, _USUAL)
    make_folder(out)
    for name in documents:
        check_writable(out / name)
    files = {out / name: draw() for name, draw in documents.items()}
    words = "\n".join([f"A class set from seed {seed}. Print it one-sided.", *map(str, files)])
    data = {"rules": rules.settings(), "seed": seed, "files": [*map(str, files)]}
    return Report(words, data, files)
