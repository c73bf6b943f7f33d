"""What is an answer worth?"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import count, takewhile
from math import ceil, log2

from battleship import Board
from battleship.inference.sonar import Seabed, looks_by_the_rule

from . import Wrong, exercise, expect_number

SECTIONS = range(100)


@exercise("12.1")
def a_shot_in_the_dark(bits: float) -> str:
    board = Board()
    places = board.placements(2)
    hit = sum(board.square("E5") in place for place in places) / len(places)
    slips = {
        -log2(hit): "That is what a hit would bring. Average over both answers.",
        -hit * log2(hit): "That is the hit's share. A miss brings a little too.",
    }
    right = -sum(chance * log2(chance) for chance in (hit, 1 - hit))
    hint = "How many of the destroyer's placements cover E5, and out of how many?"
    expect_number(bits, right, hint, within=0.005, slips=slips)
    return f"It is {right:.3f} bits, of the {log2(len(places)):.2f} that are missing."


@exercise("12.2")
def two_days_of_digging(holes: int) -> str:
    sections = len(SECTIONS)
    totals = {first: first + ceil(sections / (first + 1)) - 1 for first in SECTIONS}
    first = min(totals, key=totals.__getitem__)
    slips = {
        totals[first] + 2: "Count joints, not pieces: how many holes cut a cable into ten?",
        ceil(log2(sections)): "Halving needs a day for each hole.",
    }
    hint = "The first day cuts the cable into pieces. The second must try every joint of one."
    expect_number(holes, totals[first], hint, slips=slips)
    return f"For instance {first} on the first day, and {totals[first] - first} on the second."


@exercise("12.3")
def a_lost_answer(questions: Sequence[Collection[int]]) -> str:
    asked = [set(question) for question in questions]
    if not asked or set().union(*asked) - set(SECTIONS):
        raise Wrong("Give a list of questions, each a set of sections numbered from 0 to 99.")
    for lost in range(len(asked)):
        heard: dict[tuple[bool, ...], int] = {}
        for section in SECTIONS:
            answers = tuple(section in each for n, each in enumerate(asked) if n != lost)
            if (twin := heard.setdefault(answers, section)) != section:
                raise Wrong(
                    f"If the answer to question {lost} (counting from 0) is lost, sections {twin}"
                    f" and {section} sound alike."
                )
    if len(asked) > ceil(log2(len(SECTIONS))) + 1:
        raise Wrong(f"That works, but it can be done with fewer than {len(asked)}. Think parity.")
    return f"Any {len(asked) - 1} of your {len(asked)} answers name the section."


@exercise("12.4")
def when_not_to_pool(per_cent: int) -> str:
    def pays(rate: float) -> bool:
        return any(1 / size < (1 - rate) ** size for size in range(2, 101))

    first = next(rate for rate in count(1) if not pays(rate / 100))
    slips = {first - 1: "At that rate one size of pool still saves a little."}
    hint = "For each rate, try every size of pool, and compare with one test a sample."
    expect_number(per_cent, first, hint, slips=slips)
    return f"At {first - 1}%, pooling still just pays."


@exercise("12.5")
def rocks_or_sand(looks: int, chance: float) -> str:
    seabed = Seabed([Fraction(9, 10), Fraction(1, 10)], [Fraction(3, 10), Fraction(9, 10)])
    at_rocks = list(takewhile(lambda square: square == 0, looks_by_the_rule(seabed)))
    expect_number(looks, len(at_rocks), "For the looks, compare the payoffs, not the chances.")
    for square in at_rocks:
        seabed = seabed.after_nothing(square)
    hint = "For the chance, scale up what is left of the two squares, so that it adds up to 1."
    expect_number(chance, seabed.chances[0], hint, within=0.01)
    return "So the rule leaves the rocks while the wreck is still probably there."
