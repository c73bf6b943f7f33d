"""`battleship sheets`."""

import argparse
import json
from pathlib import Path

from ..core.dice import checked_seed
from ..core.rules import Rules
from .output import check_writable, make_folder, save

HELP = "make a class set of printable sheets and answer keys, as PDFs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pupils", metavar="N", default=32, help="2 to 200; default: 32")
    parser.add_argument("--seed", metavar="S", default=1, help="fixes the fleets; default: 1")
    parser.add_argument("--paper", default="a4", help="a4 or letter; default: a4")
    parser.add_argument("--out", metavar="FOLDER", default="sheets", help="default: sheets")


def run(args: argparse.Namespace, rules: Rules) -> int:
    from ..classroom.sheets import class_set

    seed = checked_seed(args.seed)
    documents = class_set(rules, seed, args.pupils, args.paper)
    files = {Path(args.out, name): content for name, content in documents.items()}
    make_folder(args.out)
    for path in files:  # all before any, so that new sheets are not left beside an old key
        check_writable(path)
    for path, content in files.items():
        save(path, content)
    if args.json:
        print(json.dumps({"rules": rules.settings(), "seed": seed, "files": [*map(str, files)]}))
    else:
        print(f"A class set from seed {seed}. Print it one-sided.", *files, sep="\n")
    return 0
