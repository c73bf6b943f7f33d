"""A run laid out with a row for each shot, for a data frame or a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..core.dealing import deal
from ..core.errors import BattleshipError
from ..core.fleets import Fleet
from ..core.game import Game, Shot, Strategy, shots_a_turn, turns_taken
from ..core.rules import Rules
from ..core.view import View
from ..hiders import Hider
from .runs import experiment_of

Row = dict[str, Any]
_COLUMNS = ("shot", "turn", "square", "row", "column", "result", "ship", "wounds", "mode")
_NO_SHOT: Row = dict.fromkeys(_COLUMNS) | {"shot": 0, "turn": 0}


def shot_table(
    *strategies: str | Strategy,
    rules: Rules | str | None = None,
    games: int = 100,
    seed: int = 0,
    fleets: str | Hider | Fleet | Iterable[Fleet] = deal,
    keep_unfinished: bool = False,
) -> list[Row]:
    """The games that `simulate` would play, as a dict for each shot, ready for `pandas.DataFrame`.

    A game that ends with a ship afloat would pass for a short one, so it is an error unless
    `keep_unfinished` is set. Then every game has a row: one with no shots has a row with `shot` 0.

    ================= ====================================================================
    Column            Holds
    ================= ====================================================================
    `strategy`        Its name. A second of the same name ends in " (2)"
    `game`            The game's number, from 0
    `finished`        Whether this game ended with every ship sunk
    `shot`, `turn`    Their numbers, from 1. They differ only in a salvo
    `square`          Its name, such as "B7"
    `row`, `column`   Its position, from 0
    `result`          What the referee said: "miss", "hit" or "sunk"
    `ship`            The ship struck, whether or not the player was told, or None
    `wounds`          How many hits were unresolved when the shot was chosen
    `mode`            What the strategy said that it was doing, or ""
    ================= ====================================================================

    >>> rows = shot_table("scan", rules=Rules("1x2", [2]), games=1)
    >>> [(row["shot"], row["square"], row["result"]) for row in rows]
    [(1, 'A1', 'hit'), (2, 'A2', 'sunk')]
    """
    experiment = experiment_of(strategies, rules, games, seed, fleets)
    table, namesakes = list[Row](), Counter[str]()
    for player, (name, _) in enumerate(experiment.strategies):
        namesakes[name] += 1
        label = name if namesakes[name] == 1 else f"{name} ({namesakes[name]})"
        for number in range(experiment.games):
            game = experiment.game(player, number)
            if not (game.finished or keep_unfinished):
                raise BattleshipError(
                    f"{label} left a ship afloat in game {number}; to tabulate such games, pass"
                    ' keep_unfinished=True, and mind the column "finished"'
                )
            about = {"strategy": label, "game": number, "finished": game.finished}
            table += [about | row for row in list(_shots_of(game)) or [_NO_SHOT]]
    return table


def _shots_of(game: Game) -> Iterator[Row]:
    view, salvo, wounds = View(game.fleet.rules), shots_a_turn(game.fleet.rules), 0
    unhit = {square: ship.name for ship, place in game.fleet for square in place}
    for shot, (move, answer) in enumerate(zip(game.moves, game.log, strict=True), 1):
        if (shot - 1) % salvo == 0:  # a salvo is chosen before any of it is answered
            wounds = len(view.unresolved)
        cells = (
            shot,
            turns_taken(shot, salvo),
            view.board.name(answer.square),
            *view.board.position(answer.square),
            answer.result,
            unhit.pop(answer.square, None),
            wounds,
            move.mode if isinstance(move, Shot) else "",
        )
        yield dict(zip(_COLUMNS, cells, strict=True))
        view.hear(answer)
