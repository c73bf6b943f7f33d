"""The editions whose ships may not touch, and counts too large for a machine's numbers."""

from math import comb, factorial, perm

import pytest

from battleship import BattleshipError, Rules, deal, play
from battleship.core.rules import ANNOUNCE
from battleship.inference import analyse, analyse_in_steps, exact, steps
from battleship.strategies import density

from ..support.positions import EDITION_POSITIONS

OPENINGS = {
    "russian": 1_855_545_978_831_780 * 288,
    "german": 26_509_655_816_984 * 288,
    "sea-battle-9": 213_723_152 * 720,
    "sea-battle-8": 382_820_608 * 36,
}


@pytest.mark.slow
@pytest.mark.parametrize("edition", OPENINGS)
def test_an_opening_is_exact_and_has_the_symmetry_of_the_board(edition):
    analysis = analyse("", edition)
    board, counts = analysis.rules.board, analysis.counts
    assert analysis.exact and analysis.fleets == OPENINGS[edition]
    assert sum(counts) == analysis.fleets * sum(analysis.rules.lengths)
    assert counts == counts[::-1]
    assert counts == [counts[board.at(*board.position(s)[::-1])] for s in board.squares]


@pytest.mark.parametrize("case", EDITION_POSITIONS, ids=lambda case: case["flags"][:30])
def test_positions_counted_independently(case):
    rules = Rules(*case["flags"].split()[1::2])
    analysis = analyse("\n".join(case["log"]), rules)
    assert analysis.exact and analysis.fleets == case["fleets"]
    ours = {name: analysis.counts[rules.board.square(name)] for name in case["some_counts"]}
    assert ours == case["some_counts"]


@pytest.mark.slow
@pytest.mark.parametrize("announce", ANNOUNCE)
@pytest.mark.parametrize("edition", OPENINGS)
def test_a_whole_game_is_exact_and_each_count_foretells_the_next(edition, announce):
    rules = Rules(edition=edition, announce=announce)
    log = play(density, deal(rules, game=len(announce))).log
    for shots in range(5, len(log), 12):
        before, after, answer = (
            analyse(log[:shots], rules),
            analyse(log[: shots + 1], rules),
            log[shots],
        )
        assert before.exact and after.exact
        assert before.answers(answer.square)[answer] == after.fleets / before.fleets


@pytest.mark.parametrize(("side", "ships"), [(9, 15), (10, 16), (10, 20), (26, 20)])
def test_counts_past_53_and_63_bits_are_neither_rounded_nor_wrapped(side, ships):
    analysis = analyse("", Rules(side, [1] * ships))
    assert comb(side**2, ships) > 2**52 and analysis.fleets == perm(side**2, ships)
    assert set(analysis.counts) == {ships * perm(side**2 - 1, ships - 1)}


def test_an_edge_too_wide_for_one_word():
    # Seven full rows (or columns) with gaps between, and one spare gap in any of 8 places.
    analysis = analyse("", Rules(14, [14] * 7, "never"))
    assert analysis.exact and analysis.fleets == 2 * 8 * factorial(7)


def test_land_holds_no_ship_and_has_no_chance():
    analysis = analyse("", Rules(edition="sea-battle-8", land="A1,D4,D5"))
    assert analysis.fleets == analyse("A1 miss\nD4 miss\nD5 miss", "sea-battle-8").fleets
    assert len(analysis.chances) == 61


def test_an_impossible_answer_is_named():
    with pytest.raises(BattleshipError, match=r"^shot 3 \(F6 hit\)"):
        analyse("A1 miss\nE5 hit\nF6 hit\nH1 miss", "sea-battle-8")


@pytest.mark.parametrize(
    ("rules", "budget"),
    [("sea-battle-8", 6e9), ("standard", 6e9), (Rules(12, [5, 4, 3], "never"), 6e9), ("8x8", 0)],
    ids=["sweep", "lines", "listing", "estimate"],
)
@pytest.mark.slow
def test_the_steps_rise_to_the_same_analysis(rules, budget, monkeypatch):
    monkeypatch.setattr(steps, "_PAUSE_EVERY", 0)
    monkeypatch.setattr(exact, "BUDGET", budget)
    work, fractions = analyse_in_steps("A1 miss", rules), []
    with pytest.raises(StopIteration) as finished:
        while True:
            fractions.append(next(work))
    assert finished.value.value == analyse("A1 miss", rules)
    assert fractions == sorted(fractions) and 0 <= fractions[0] < fractions[-1] <= 1
