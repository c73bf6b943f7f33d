"""Is the likeliest square the best shot?"""

import re
from collections.abc import Iterable
from fractions import Fraction

from battleship import Board, Referee, Rules, deal
from battleship.classroom.checks.contact import check_hunt_order
from battleship.core.board import Square
from battleship.core.rules import ANNOUNCE
from battleship.experiments.results import Z95
from battleship.inference import Solver, analyse
from battleship.plots.scene import Scene, chances_scene

from . import Verdict, Wrong, exercise, expect_number

FIVE = Board(5, 5)


@exercise("7.1")
def three_fleets(shot: Square | str) -> str:
    rules = Rules("3x3", [3, 2])
    position = analyse("A1 miss\nA2 hit\nB2 hit\nC1 miss", rules)
    square, costs = rules.board.square(shot), Solver(rules).costs(position.log)
    if square not in costs:
        raise Wrong(f"You have fired at {rules.board.name(square)} already.")
    if costs[square] > min(costs.values()):
        certain = position.chances[square] == 1
        slip = "It is a certain hit, but it spoils a question. " if certain else ""
        raise Wrong(
            f"{slip}Starting there takes {costs[square]} more shots on average, and"
            f" {min(costs.values())} is possible. Which shot gets three different answers?",
            chances_scene(rules.board, position.log, position.chances, "The chances"),
        )
    return "Each of the three fleets gives it a different answer."


@exercise("7.2")
def take_away_the_names(editions: Iterable[str]) -> str:
    given = set(re.findall(r"[\w-]+", editions) if isinstance(editions, str) else editions)
    if not given <= set(ANNOUNCE):
        raise Wrong(f"Choose among {', '.join(ANNOUNCE)}.")
    for announce in ANNOUNCE:
        rules = Rules("1x5", [2, 2], announce=announce)
        first_shot = Referee(deal(rules)).fire("A4")  # every fleet is hit there
        costs = Solver(rules).costs([first_shot])
        if (costs[rules.board.square("A2")] > min(costs.values())) != (announce in given):
            raise Wrong(
                f'Think again about "{announce}". Can a shot at A3 tell way 1 from way 3? Can it'
                " still, once A2 has been hit?"
            )
    return "The trap needs an answer that is less use after the certain hit than before it."


@exercise("7.3", backdrop=Scene(FIVE, shaded=FIVE.dark), ordered=True)
def the_quickest_net(order: Iterable[Square | str]) -> Verdict:
    return check_hunt_order(order, FIVE, Fraction(121, 20))


@exercise("7.4")
def the_price_of_a_decimal(games: float) -> str:
    one_error = (9 / 0.05) ** 2
    right = Z95**2 * one_error
    slips = {
        one_error: "That makes 0.05 one standard error, and it must be 1.96 of them.",
        Z95 * one_error: "The 1.96 must be squared too.",
    }
    hint = "The standard error is 9 divided by the square root of the number of games."
    expect_number(games, right, hint, within=0.05 * right, slips=slips)
    return f"It takes about {round(right, -3):,.0f} games."
