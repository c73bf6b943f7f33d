"""The second engine's proof of chapter 13's lemma, that every cluster keeps to its allowance.

It imports nothing from the package, so it can be run alone, and under PyPy. Given a number of hits,
it prints a line of JSON for each size of cluster up to that.

The sea has no edges. A cell is row * WIDE + column, and a set of light cells is a number's bits.
"""

import json
import sys
from collections.abc import Iterator
from itertools import combinations, product

WIDE = 100
LENGTHS = (5, 4, 3, 3, 2)
ALLOWANCE = {5: 3, 4: 4, 3: 3, 2: 4}
BESIDE = (-WIDE, -1, 1, WIDE)

Cluster = tuple[int, ...]
Story = tuple[int, int, tuple[tuple[int, int], ...]]
"""All its light cells, its allowance, and each ship's length and light cells."""


def at_origin(cells: list[int]) -> Cluster:
    """Cells in order, slid until the first is 0."""
    cells = sorted(cells)
    return tuple([cell - cells[0] for cell in cells])


def images(cluster: Cluster) -> Iterator[Cluster]:
    """A cluster, turned and reflected in all eight ways."""
    pairs = [divmod(cell + WIDE // 2, WIDE) for cell in cluster]
    for a, b in product((1, -1), repeat=2):
        yield at_origin([a * row * WIDE + b * column for row, column in pairs])
        yield at_origin([a * column * WIDE + b * row for row, column in pairs])


def with_one_more(cluster: Cluster, hits: int) -> Iterator[Cluster]:
    """The cluster with one more ship's line of hits, which shares a light neighbour with it."""
    near = {cell + a + b for cell in cluster for a in BESIDE for b in BESIDE}
    lines = {(c - k * step, step) for c in near for step in (2, 2 * WIDE) for k in range(hits)}
    for first, step in lines:
        line = [first + k * step for k in range(hits)]
        if not any(cell in cluster for cell in line):
            yield at_origin([*cluster, *line])


def shapes(most: int) -> list[Cluster]:
    """One of each shape of cluster, up to so many hits, built a ship at a time."""
    fleets = list(product(*({length // 2, (length + 1) // 2} for length in LENGTHS)))
    parts = {tuple(sorted(p)) for f in fleets for n in range(5) for p in combinations(f, n + 1)}
    made: dict[tuple[int, ...], list[Cluster]] = {}
    for part in sorted((part for part in parts if sum(part) <= most), key=len):
        made[part] = [tuple(range(0, 2 * part[0], 2))] if len(part) == 1 else []
        seen: set[Cluster] = set()
        for hits in set(part):
            rest = list(part)
            rest.remove(hits)
            for smaller in made.get(tuple(rest), []):
                for cluster in with_one_more(smaller, hits):
                    if cluster not in seen:
                        seen.update(alike := list(images(cluster)))
                        made[part].append(min(alike))
    return sorted({min(images(cluster)) for clusters in made.values() for cluster in clusters})


def stories(cluster: Cluster) -> list[Story]:
    """Every way for some of the ships to cover just these dark cells. The threes are alike."""
    lights = sorted({cell + step for cell in cluster for step in BESIDE})
    bit = {cell: 1 << n for cells in (cluster, lights) for n, cell in enumerate(cells)}
    starting: dict[int, list[tuple[int, int, int]]] = {bit[cell]: [] for cell in cluster}
    for cell, length, step, lead in product(cluster, ALLOWANCE, (1, WIDE), (0, 1)):
        run = [cell + (k - lead) * step for k in range(length)]
        if all(dark in cluster for dark in run[lead::2]):
            dark, light = (sum(bit[c] for c in run[k::2]) for k in (lead, 1 - lead))
            starting[bit[cell]].append((length, dark, light))
    found: list[Story] = []
    spare = [LENGTHS.count(length) for length in range(6)]

    def extend(left: int, used: int, allowed: int, ships: tuple[tuple[int, int], ...]) -> None:
        if not left:
            found.append((used, allowed, ships))
            return
        for length, dark, light in starting[left & -left]:  # the first cell that is left
            if spare[length] and not dark & ~left and not light & used:
                spare[length] -= 1
                more = (*ships, (length, light))
                extend(left - dark, used | light, allowed + ALLOWANCE[length], more)
                spare[length] += 1

    extend(2 ** len(cluster) - 1, 0, 0, ())
    return found


def answer(story: Story, fired: int, shot: int) -> int:
    """0 for a miss, 1 for a hit, or the length of the ship that sinks."""
    if story[0] & shot:
        for length, light in story[2]:
            if light & shot:
                return 1 if light & ~(fired | shot) else length
    return 0


def winnable(left: list[Story], fired: int = 0, spent: int = 0) -> bool:
    """Whether a player can fire until no story has a ship afloat, and never overspend."""
    wanted, allowed = 0, left[0][1]
    for story in left:
        wanted |= story[0] & ~fired
        allowed = min(allowed, story[1])
    shots = []
    while wanted:
        shots.append(wanted & -wanted)
        wanted &= wanted - 1
    if spent + len(shots) <= allowed:
        return True
    votes = dict.fromkeys(shots, 0)
    for story in left:
        unhit, needed = story[0] & ~fired, spent
        while unhit:
            votes[unhit & -unhit] += 1
            unhit, needed = unhit & (unhit - 1), needed + 1
        if needed > story[1]:
            return False
    for shot in sorted(shots, key=lambda shot: -votes[shot]):
        groups: list[list[Story]] = [[] for _ in range(6)]
        for story in left:
            groups[answer(story, fired, shot)].append(story)
        if all(winnable(group, fired | shot, spent + 1) for group in groups if group):
            return True
    return False


def tallies(most: int) -> Iterator[dict[str, int]]:
    """For each number of hits: the clusters, their stories, and the clusters that overspend."""
    every = shapes(most)
    for hits in range(1, most + 1):
        tally = {"hits": hits, "clusters": 0, "stories": 0, "failures": 0}
        for cluster in every:
            if len(cluster) == hits and (told := stories(cluster)):
                tally["clusters"] += 1
                tally["stories"] += len(told)
                tally["failures"] += not winnable(told)
        yield tally


if __name__ == "__main__":
    for line in tallies(int(sys.argv[1])):
        print(json.dumps(line), flush=True)
