"""What the sandbox costs: a class's tournament with it, against the same one under `--trust`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from ..support.entries import ORDINARY

ENTRIES, GAMES = 30, 500


def hand_in(folder):
    for number, (kind, code) in enumerate(islice(cycle(ORDINARY.items()), ENTRIES)):
        Path(folder, f"{kind}{number}.py").write_text(code)


def timed(folder, *options):
    """The seconds by the clock and of the processor, and every entry's shots."""
    command = [sys.executable, "-m", "battleship", "tournament", folder, "--json", "--seed=1"]
    start, used = time.perf_counter(), sum(os.times()[2:4])
    report = json.loads(subprocess.check_output([*command, f"--games={GAMES}", *options]))
    assert not report["faults"], report["faults"]
    shots = {row["entry"]: row["shots"] for row in report["ranking"]}
    return time.perf_counter() - start, sum(os.times()[2:4]) - used, shots


def main():
    with tempfile.TemporaryDirectory() as folder:
        hand_in(folder)
        (*trusted, theirs), (*walled, ours) = timed(folder, "--trust"), timed(folder)
    assert ours == theirs
    for kind, before, now in zip(("clock", "processor"), trusted, walled, strict=True):
        print(f"{kind}: {now:.0f} s against {before:.0f} s under --trust, {now / before:.2f} times")


if __name__ == "__main__":
    main()
