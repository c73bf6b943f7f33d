"""How fast `simulate` is: in batches against a game at a time, with two workers, and in memory.

Each timing is a process of its own, on one thread, and the two ways take turns.
"""

import json
import os
import subprocess
import sys

ROUNDS = 3
RUN = """
import json, resource, sys, time
from battleship import Rules, strategies
from battleship.experiments import simulate
name, announce, hider, games, plain, workers = json.loads(sys.argv[1])
player = getattr(strategies, name)
strategy = (lambda view, dice: player(view, dice)) if plain else player  # a wrapper is not batched
clock = time.process_time if workers is None else time.perf_counter
start = clock()
[result] = simulate(
    strategy, rules=Rules(announce=announce), fleets=hider, games=games, seed=1,
    workers=workers or 1,
)
rate, peak = games / (clock() - start), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([rate, peak / 1024, result.shots]))
"""
# The strategy, the announcement, the hider, and games enough for about a second of each way.
CASES = [
    ("density", "sunk-name", "uniform", 100, 30_000),
    ("density", "sunk", "uniform", 100, 15_000),
    ("best", "sunk-name", "uniform", 100, 4000),
    ("no_touch", "sunk-name", "edges", 100, 8000),
]


def run(*case, plain=False, workers=None):
    variables = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", RUN, json.dumps([*case, plain, workers])]
    return json.loads(subprocess.check_output(command, env=variables))


def main():
    for *case, few, many in CASES:
        turns = [(run(*case, few, plain=True), run(*case, many)) for _ in range(ROUNDS)]
        (slow, _, plainly), (fast, peak, batched) = map(max, zip(*turns, strict=True))
        assert batched[:few] == plainly
        print(
            f"{', '.join(case)}: {fast:,.0f} games/s against {slow:,.0f},"
            f" {fast / slow:.0f} times; peak {peak:.0f} MB"
        )
    case = ("parity_hybrid", "reveal", "uniform", 10_000)
    turns = [[run(*case, workers=n) for n in (1, 2)] for _ in range(ROUNDS)]
    (one, _, alone), (two, _, shared) = map(max, zip(*turns, strict=True))
    assert alone == shared
    print(f"parity-hybrid: {one:,.0f} games/s; two workers give {two / one:.2f} times that")


if __name__ == "__main__":
    main()
