"""The run behind each level's mean."""

from pathlib import Path

from ..experiments import Result, simulate, stored
from ..strategies import named
from .levels import Level

SEED, GAMES = 2026, 2000


def measured(level: Level, runs: str | Path) -> Result:
    """A level's shots at uniform standard fleets: from the folder of stored runs if they are
    there, or else played now.
    """
    name, strategy = named(level.strategy)
    own = Path(runs, f"{name}.json.gz")
    if callable(level.strategy) and not own.exists():
        return simulate(strategy, games=GAMES, seed=SEED)[0]
    results = stored(own if own.exists() else Path(runs, "ladder.json.gz"))
    return {result.strategy: result for result in results}[name]
