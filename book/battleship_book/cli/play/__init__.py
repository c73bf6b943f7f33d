"""`battleship play`: its options, and the saved game that they resume.

Start with `session`, the conversation. `placing` asks for a fleet, and `screen` draws and reads.
"""

import argparse
import os
import sys

from battleship.core.errors import BattleshipError
from battleship.core.rules import SETTINGS, Rules
from battleship.hiders import HIDERS
from battleship.match import DYK, FRIEND, LEVELS, Series, Setup
from battleship.match.saving import read_game
from battleship.notation import read_file, read_fleet
from battleship.notation.logs import answer_text

from ..output import Document, check_place
from ..report import Report
from .screen import Screen, levels_table
from .session import Session

HELP = "play the whole game, against the computer or a friend"
_USUAL_FILE = "battleship-game.json"
_SETUP_OPTIONS = ("level", "dyk", "two_players", "dial", "hider", "joke", *SETTINGS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    opponent = parser.add_mutually_exclusive_group().add_argument
    opponent("--level", help="the computer's level (default: dyk); --levels lists them")
    opponent("--two-players", action="store_true", default=None, help="two people, one screen")
    add("--levels", action="store_true", help="list the levels, with their mean shots")
    add("--dyk", action="store_true", default=None, help="Dyk's rules: each hit names its ship")
    add("--dial", metavar="CHANCE", help="how often the computer refuses to hide beside a ship")
    add("--hider", metavar="NAME", help=f"how the computer hides: {', '.join(HIDERS)}")
    add("--joke", action="store_true", default=None, help="the game that cannot be won")
    placing = parser.add_mutually_exclusive_group().add_argument
    placing("--fleet", metavar="FILE", help="your fleet (default: you are asked)")
    placing("--random", action="store_true", help="place your fleet at random")
    add("--seed", help="make the games repeatable (default: a secret one)")
    file = parser.add_mutually_exclusive_group().add_argument
    file("--save", metavar="FILE", help=f"where the game is kept (default: {_USUAL_FILE})")
    file("--resume", metavar="FILE", help="the same, for a file that must already exist")
    add("--new", action="store_true", help="drop the unfinished game in that file")


def run(args: argparse.Namespace, rules: Rules) -> Report:
    if args.levels:
        means = [{"name": level.name, "mean": level.mean} for level in LEVELS.values()]
        return Report(levels_table(), {"levels": means})
    if args.fleet == "-":
        raise BattleshipError("--fleet needs a file, as standard input is for your shots")
    path = args.resume or args.save or _USUAL_FILE
    check_place(path, apart_from=args.fleet)
    file = Document(path)
    series = _series(args, rules, path)
    fleet = None
    if args.fleet:
        fleet = read_file(args.fleet, lambda text: read_fleet(text, series.setup.rules))
    screen = Screen(sys.stderr if args.json else sys.stdout)
    status = Session(series, screen, file, fleet, args.random).run()
    return Report("", _as_json(series), status=status)


def _series(args: argparse.Namespace, rules: Rules, path: str) -> Series:
    """The saved series if there is one, made ready for the game that the options ask for."""
    given = any(vars(args)[option] is not None for option in _SETUP_OPTIONS)
    fresh = Series(_setup(args, rules), args.seed)
    if not (args.resume or os.path.isfile(path)):  # noqa: PTH113  (Path.is_file can raise)
        return fresh
    try:
        saved = read_file(path, read_game)
    except BattleshipError as error:
        advice = "; it is left as it is, and --save names another file"
        raise BattleshipError(f"{error}{'' if args.resume else advice}") from None
    if saved.unfinished and not args.new:
        if (given and fresh.setup != saved.setup) or fresh.seed not in (None, saved.seed):
            raise BattleshipError(
                f"{path} holds an unfinished game with other settings: leave them out to resume"
                " it, add --new to drop it, or name another file with --save"
            )
        return saved
    saved.next_game(fresh.setup if given else None)
    saved.seed = fresh.seed
    if fresh.seed is not None:  # a seed always means the same games
        saved.games = 0
    return saved


def _setup(args: argparse.Namespace, rules: Rules) -> Setup:
    if args.dyk and args.announce is None:
        rules = rules.replace(announce=DYK.rules.announce)
    level = Setup.opponent if args.level is None else args.level
    opponent = FRIEND if args.two_players else level
    return Setup(rules, opponent, args.dial, bool(args.joke), args.hider)


def _as_json(series: Series) -> dict[str, object]:
    match, board = series.match, series.setup.rules.board
    state: dict[str, object] = {"opponent": series.setup.opponent, "score": series.score}
    if match:
        state |= {
            "winner": match.winner,
            "logs": [[answer_text(answer, board) for answer in view.log] for view in match.views],
            "commitment": match.commitment,
            "opening": match.opening if match.over else None,
        }
    return state
