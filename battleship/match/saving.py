"""A series as JSON. Its secrets are scrambled, so that a glance does not spoil the game."""

import base64
import json
from collections.abc import Sequence
from hashlib import sha256, shake_256
from typing import Any

from ..core.errors import BattleshipError, quoted, whole_number
from ..core.fleets import Fleet
from ..core.rules import Rules, former_ships, stored_rules
from ..notation.text import blaming
from .engine import Match
from .levels import Setup
from .series import Series

FORMAT, VERSION = "battleship game", 1
_MOST_GAMES = 10**9


def write_game(series: Series) -> str:
    """The text that `read_game` turns back into this series."""
    setup, match = series.setup, series.match
    public: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "rules": setup.rules.settings(),
        "opponent": setup.opponent,
        "dial": setup.dial,
        "joke": setup.joke,
        "hider": setup.hider,
        "games": series.games,
        "scores": series.scores,
        "match": None,
    }
    fleets: Sequence[Fleet] = series.placed
    drawn = None
    if match:
        fleets, seed, salt = match.secrets()
        drawn = {"seed": seed, "salt": salt}
        public["match"] = {
            "commitment": match.commitment,
            "first": match.first,
            "shots": setup.rules.board.names(match.shots),
            "resigned": match.resigned,
        }
    secret: dict[str, Any] = {
        "seed": series.seed,
        "last_fleet": series.last_fleet,
        "fleets": [fleet.placements for fleet in fleets],
        "match": drawn,
    }
    if seen := series.learner.seen:
        secret["seen"] = [(fleet.rules.settings(), fleet.placements) for fleet in seen]
    plain = json.dumps(secret).encode()
    check = _check(public, plain)
    sealed = base64.b64encode(_scramble(plain, check)).decode()
    return json.dumps({**public, "sealed": sealed, "check": check}, indent=1) + "\n"


def read_game(text: str) -> Series:
    """The series in a saved game, or an error that says what is wrong with it."""
    try:
        public = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        cut_short = FORMAT in text[:40]
        fault = "the saved game is damaged: it is not whole" if cut_short else "not a saved game"
        raise BattleshipError(fault) from None
    if not isinstance(public, dict) or public.get("format") != FORMAT:
        raise BattleshipError("not a saved game")
    if public.get("version") != VERSION:
        raise BattleshipError(
            f"the game was saved in format {quoted(public.get('version'))},"
            f" and this edition reads format {VERSION}"
        )
    with blaming("the saved game is damaged"):
        try:
            check = public.pop("check")
            plain = _scramble(base64.b64decode(public.pop("sealed")), check)
            if _check(public, plain) != check:
                raise BattleshipError("it has changed since it was saved")
            return _series(public, json.loads(plain))
        except BattleshipError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
            raise BattleshipError("a part is missing or unreadable") from None


def _series(public: dict[str, Any], secret: dict[str, Any]) -> Series:
    rules = stored_rules(public["rules"])
    setup = Setup(rules, public["opponent"], public["dial"], public["joke"], public.get("hider"))
    series = Series(setup, secret["seed"])
    series.games = whole_number(public["games"], "the number of games", 0, _MOST_GAMES)
    for opponent, (won, lost) in public["scores"].items():
        series.scores[opponent] = [whole_number(n, "a score", 0, _MOST_GAMES) for n in (won, lost)]
    series.last_fleet = list(map(rules.board.square, secret.get("last_fleet", [])))
    seen = (Fleet(Rules(**settings), places) for settings, places in secret.get("seen", []))
    series.learner = series.learner.shown(*seen)
    fleets = list(map(Fleet, (setup.rules, setup.hidden_rules), secret["fleets"]))
    if game := public["match"]:
        seed, salt = secret["match"]["seed"], secret["match"]["salt"]
        first = whole_number(game["first"], "the first side", 0, 1)
        shots = game["shots"].split()
        series.match = Match(
            setup, fleets, seed, salt, first, shots, series.last_fleet, series.learner
        )
        if series.match.commitment != game["commitment"]:
            series.match.commit(former_ships(rules.ships))
        if series.match.commitment != game["commitment"]:
            raise BattleshipError("its fleet is not the one that was committed to")
        if game["resigned"]:
            series.match.resign()
    elif fleets:
        series.place(fleets[0])
    return series


def _check(public: dict[str, Any], secret: bytes) -> str:
    return sha256(json.dumps(public, sort_keys=True).encode() + secret).hexdigest()


def _scramble(data: bytes, key: str) -> bytes:
    """Its own inverse. The key is saved too, so this is an envelope and not a safe."""
    stream = shake_256(key.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True))
