"""The experiment sheet, on which each pupil plays policies P and H against one fleet in view."""

from collections.abc import Iterator
from statistics import stdev

from battleship import Fleet, Rules, deal, play
from battleship.experiments import estimate
from battleship.plots.scene import Scene
from battleship.strategies import parity_hybrid, parity_then_finish

from .games import open_fleet, sheet_name
from .page import WIDTH, Page

_POLICIES = {"P": parity_then_finish, "H": parity_hybrid}
_RULES = {
    "Hunt": "Fire at the first empty shaded square, in reading order.",
    "Finish": "Fire at the first empty square, in reading order, that shares an edge with a hit"
    " on a ship still afloat.",
    "P": "Hunt until every shaded square is used. Then finish.",
    "H": "Finish whenever a ship is hit but afloat. Otherwise hunt.",
}
_KEY_ROWS = 32
_PRACTICE_GAME = 1003  # beyond any pupil's, and on 6x6 it shows every rule within five shots


def practice_fleet(rules: Rules) -> Fleet:
    """The fleet that the class works through together. It is the same whatever the seed."""
    return deal(rules, seed=0, game=_PRACTICE_GAME)


def experiment(rules: Rules, seed: int, pupils: int) -> Iterator[Page]:
    """A sheet for each pupil, with the practice fleet and a fleet of their own."""
    for pupil in range(pupils):
        page = Page(f"Sheet {sheet_name(pupil)}: hunt or finish?")
        y = _instructions(page, rules)
        y = _two_boards(page, y, "Practice", practice_fleet(rules), solved=False)
        _two_boards(page, y, "Your fleet", open_fleet(rules, seed, pupil), solved=False)
        yield page


def experiment_key(rules: Rules, seed: int, pupils: int) -> Iterator[Page]:
    """The practice fleet worked through, each sheet's two scores, and the class's means."""
    fleets = [open_fleet(rules, seed, pupil) for pupil in range(pupils)]
    scores = [[len(_shots(policy, fleet)) for policy in _POLICIES] for fleet in fleets]
    rows = [(p, h, p - h) for p, h in scores]
    for first in range(0, pupils, _KEY_ROWS):
        page = Page("Hunt or finish?", f"Answer key, seed {seed}")
        top = _two_boards(page, 12, "Practice", practice_fleet(rules), solved=True) + 2
        for index, row in enumerate(rows[first : first + _KEY_ROWS]):
            block, line = divmod(index, _KEY_ROWS // 2)
            if line == 0:
                _cells(page, 93 * block, top, ["Sheet", "P", "H", "P − H"], bold=True)
            name = sheet_name(first + index)
            _cells(page, 93 * block, top + 5.5 * (line + 1), [name, *map(str, row)])
        y = page.paragraph(0, top + 96, f"Means of all {pupils} sheets, ± one standard error:")
        for name, column in zip(["P", "H", "P − H"], zip(*rows, strict=True), strict=True):
            spread = f"standard deviation {stdev(column):.1f}"
            y = page.paragraph(6, y + 1, f"{name}: {estimate(column)} ({spread})")
        yield page


def _shots(policy: str, fleet: Fleet) -> list[int]:
    """A pupil who sees the fleet knows which hits have sunk, as under `reveal`."""
    in_view = Fleet(fleet.rules.replace(announce="reveal"), fleet.placements)
    return [answer.square for answer in play(_POLICIES[policy], in_view).log]


def _instructions(page: Page, rules: Rules) -> float:
    """Write the task and the two policies, and give the y below them."""
    task = (
        "Be the computer. You can see the ships, but you must obey the policy. Number the squares"
        " as you fire, and stop when the last ship sinks."
    )
    if min(rules.lengths) == 1:
        task += " If neither rule gives a square, take the first empty one."
    y = page.paragraph(0, 10, task) + 1
    for name, rule in _RULES.items():
        page.text(0, y + 2.4, name if len(name) > 1 else f"Policy {name}", bold=True)
        y = page.paragraph(21, y, rule, WIDTH - 21) + 0.5
    return y + 3


def _two_boards(page: Page, top: float, title: str, fleet: Fleet, solved: bool) -> float:
    """One fleet twice, once for each policy, with the scores or blanks. Gives the y below."""
    board, scores, below = fleet.rules.board, [], top
    for column, policy in enumerate(_POLICIES):
        shots = _shots(policy, fleet) if solved else []
        order = {square: number for number, square in enumerate(shots, 1)}
        name = f"{title}, policy {policy}"
        scene = Scene(board, name, board.dark, tiles=fleet.placements, labels=order)
        below = page.board(scene, 93 * column, top, 87, 83)
        scores.append(len(shots))
    p, h, saved = (*scores, scores[0] - scores[1]) if solved else ("________",) * 3
    for x, text in ((8, f"P = {p}"), (101, f"H = {h}"), (140, f"P − H = {saved}")):
        page.text(x, below + 6, text, bold=True)
    return below + 12


def _cells(page: Page, left: float, y: float, cells: list[str], bold: bool = False) -> None:
    for column, cell in enumerate(cells):
        page.text(left + 14 + 20 * column, y, cell, bold=bold, align=1)
