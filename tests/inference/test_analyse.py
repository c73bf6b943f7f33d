"""Exact counts against independent ones and plain enumeration; estimates; impossible logs."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import factorial, inf, perm, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from battleship import Answer, BattleshipError, Dice, Referee, Rules, deal, play
from battleship.core.rules import ANNOUNCE, TOUCHING
from battleship.inference import Analysis, analyse, exact, tables
from battleship.inference.analysis import in_figures
from battleship.inference.lines import count_by_lines
from battleship.inference.position import position_after
from battleship.inference.sampling import search
from battleship.inference.steps import result_of
from battleship.inference.undecided import UndecidedShips
from battleship.plots import chances_scene
from battleship.strategies import density
from battleship_book.claims.counting import crossed_out, tallies
from battleship_book.claims.dealing import exact_chances

from ..support.positions import POSITIONS

TEN_SHIPS = [5, 4, 4, 3, 3, 3, 2, 2, 2, 2]
SMALL = {
    "allowed": [
        ("1x1", [1]),
        ("1x7", [3, 1, 1]),
        ("7x1", [2, 2, 1]),
        ("2x4", [4, 2, 1]),
        ("4x3", [3, 2]),
        ("3x3", [3, 2, 2, 1]),
        ("3x2", [2, 1, 1, 1, 1]),
        ("3x4", [4, 3, 2, 2]),
    ],
    "apart": [
        ("1x9", [2, 1, 1]),
        ("8x1", [3, 2]),
        ("2x8", [3, 2, 1]),
        ("4x4", [3, 2, 2]),
        ("5x3", [3, 2, 1, 1]),
        ("3x5", [3, 3, 1, 1]),
    ],
}
every_edition = pytest.mark.parametrize(("touching", "announce"), [*product(TOUCHING, ANNOUNCE)])


@st.composite
def games(draw, touching, announce):
    """Small rules, and true answers to shots that favour the ships and may repeat."""
    board, ships = draw(st.sampled_from(SMALL.get(touching, SMALL["apart"])))
    rules = Rules(board, ships, touching, announce)
    fleet = deal(rules, game=draw(st.integers(0, 50)))
    shots = draw(st.permutations([*sorted(fleet.squares), *rules.board.squares[::2]]))
    return rules, list(map(Referee(fleet).fire, shots[: draw(st.integers(0, len(shots)))]))


def analysed_by(method, log, rules):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exact, "lines_cost", lambda p: 0 if method == "lines" and p.ships else inf)
        patch.setattr(exact, "listing_cost", lambda _: inf if method == "sweep" else 1)
        return analyse(log, rules)


@pytest.mark.slow
@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: "-".join(case["rules"].values())[-24:])
def test_positions_counted_independently(case):
    analysis = analyse("\n".join(case["log"]), Rules(**case["rules"]))
    assert analysis.exact and analysis.error == 0
    assert (analysis.fleets, analysis.counts) == (case["fleets"], case["counts"])


@pytest.mark.parametrize(("side", "fleets"), [(6, 6_687_136), (7, 124_757_096), (8, 1_142_253_520)])
def test_smaller_boards(side, fleets):
    assert analyse("", Rules(side)).fleets == fleets


@every_edition
@settings(max_examples=25)
@given(data=st.data())
@pytest.mark.slow
def test_all_methods_agree_with_plain_enumeration(touching, announce, data):
    rules, log = data.draw(games(touching, announce))
    fleets = crossed_out(rules, log)
    for method in ["sweep", "listing", "lines"][: 3 if touching == "allowed" else 2]:
        analysis = analysed_by(method, log, rules)
        assert (analysis.fleets, analysis.by_ship) == (len(fleets), tallies(rules, fleets)), method


@pytest.mark.slow
@pytest.mark.parametrize("announce", ANNOUNCE)
@pytest.mark.parametrize("ships", [[5, 4, 3, 3, 2], [4, 4, 3, 3, 2, 1]], ids=len)
def test_the_methods_agree_with_each_other_on_more_ships(announce, ships):
    rules = Rules("5x6", ships, announce=announce)
    log = play(density, deal(rules, game=len(announce))).log
    for shots in (3, 6, 12):
        by_lines, by_listing = (analysed_by(m, log[:shots], rules) for m in ("lines", "listing"))
        assert by_lines == by_listing == analysed_by("sweep", log[:shots], rules)


@pytest.mark.slow
@every_edition
@settings(max_examples=12)
@given(data=st.data())
def test_a_false_answer_is_blamed_on_the_first_shot_that_no_fleet_fits(touching, announce, data):
    rules, log = data.draw(games(touching, announce))
    result = data.draw(st.sampled_from(["hit", "miss", "sunk"][: 2 + (announce != "hit")]))
    ship = data.draw(st.sampled_from(rules.ships))
    place = data.draw(st.sampled_from(rules.board.placements(ship.length)))
    lie = Answer(
        data.draw(st.sampled_from(rules.board.squares)),
        result,
        ship.name if rules.announcement.names_ship(result) else None,
        place if (result, announce) == ("sunk", "reveal") else None,
    )
    log.insert(data.draw(st.integers(0, len(log))), lie)
    if fleets := crossed_out(rules, log):
        assert analyse(log, rules).fleets == len(fleets)
        assert len(result_of(search(position_after(rules, log))).fleet) == len(rules.ships)
        return
    first = next(n for n in range(len(log) + 1) if not crossed_out(rules, log[:n]))
    with pytest.raises(BattleshipError, match=rf"^shot {first} \(.*\) is impossible"):
        analyse(log, rules)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("A2 miss\nB1 miss\nA1 hit\nE5 miss", r"shot 3 \(A1 hit\) is impossible: no fleet"),
        ("A1 hit\nA2 miss\nB1 miss\nE5 miss", r"shot 3 \(B1 miss\)"),
        ("E5 sunk Destroyer\nE6 hit", r"shot 1 \(E5 sunk Destroyer\)"),
        ("E5 hit\nE5 hit", "shot 2 .* fired at before"),
        ("A1 hit\nA2 sunk Destroyer\nJ1 hit\nJ2 sunk Destroyer", "shot 4"),
    ],
)
def test_impossible_logs_on_the_standard_board(log, words):
    with pytest.raises(BattleshipError, match=words):
        analyse(log)


def test_rules_that_no_fleet_fits_are_not_blamed_on_a_shot():
    with pytest.raises(BattleshipError, match="the fleet cannot fit"):
        analyse("A1 miss", Rules(4, [3, 3, 3], "never"))


@every_edition
@settings(max_examples=6)
@given(data=st.data())
@pytest.mark.slow
def test_the_chance_of_each_answer_is_its_share_of_the_fleets(touching, announce, data):
    rules, log = data.draw(games(touching, announce))
    analysis, square = analyse(log, rules), data.draw(st.sampled_from(rules.board.squares))
    answers = analysis.answers(square)
    shares = {answer: len(crossed_out(rules, [*log, answer])) for answer in answers}
    assert sum(shares.values()) == analysis.fleets and all(shares.values())
    assert answers == {answer: share / analysis.fleets for answer, share in shares.items()}


@pytest.mark.parametrize("announce", ["hit", "sunk"])
@pytest.mark.parametrize("method", ["sweep", "listing"])
@pytest.mark.slow
def test_a_draw_by_the_counts_is_uniform_over_every_roll(method, announce, monkeypatch):
    rules = Rules("2x4", [2, 2, 1], announce=announce)
    log = [Answer(0, "hit"), Answer(1, announce), Answer(7, "miss")]
    monkeypatch.setattr(exact, "listing_cost", lambda _: inf if method == "sweep" else 1)
    draw = exact.drawer(position_after(rules, log), analyse(log, rules).uses)
    assert draw.__name__ == ("draw" if method == "sweep" else "ship_by_ship")
    fleets = crossed_out(rules, log)
    assert exact_chances(rules, draw, 5) == dict.fromkeys(fleets, Fraction(1, len(fleets)))


@pytest.mark.parametrize("edition", ["standard", "russian"])
@pytest.mark.parametrize("shots", [8, 25, 200])
def test_a_fleet_that_is_drawn_gives_the_answers_heard(edition, shots):
    log = play(density, deal(Rules(edition=edition), seed=2)).log[:shots]
    analysis = analyse(log, edition)
    fleets = [analysis.deal(1, game) for game in range(4)]
    assert fleets[3] == analyse(log, edition).deal(1, 3)
    assert len(set(fleets)) > 1 or analysis.fleets < 5
    for fleet in fleets:
        assert list(map(Referee(fleet).fire, (answer.square for answer in log))) == list(log)


def test_real_dice_draw_each_fleet_that_fits_equally_often():
    analysis = analyse("B2 hit", Rules("3x4", [3, 2]))
    seen = Counter(analysis.deal(game=game) for game in range(30 * analysis.fleets))
    assert len(seen) == analysis.fleets and chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize(
    ("error", "headline", "words", "label"),
    [
        (0.0012, "About 1.235 × 10⁶ fleets (± 0.1%)", "about 23.5% (± 0.2)", 23),
        (0.012, "About 1.23 × 10⁶ fleets (± 1%)", "about 23% (± 2)", 23),
        (0.08, "About 1.2 × 10⁶ fleets (± 8%)", "about 20% (± 8)", "~20"),
    ],
)
def test_an_estimate_shows_only_the_digits_that_it_has_earned(error, headline, words, label):
    counts = {"Ship1": [289_629, 944_938]}
    guess = Analysis(Rules("1x2", [1]), (), 1_234_567, counts, False, error, (error, error))
    assert (guess.headline, guess.chance_text("A1")) == (headline, words)
    assert guess.rounded(guess.fleets) == round(10**6 * float(headline.split()[1]))
    assert guess.chance_text("A2") in repr(guess)
    assert chances_scene(guess.rules.board, (), guess.chances, "", guess.errors).labels[0] == label


def test_only_a_certainty_reads_as_one():
    analysis = Analysis(Rules("1x3", [1]), (), 10**6, {"Ship1": [1, 10**6 - 1, 0]})
    assert [*map(analysis.chance_text, range(3))] == ["under 0.1%", "over 99.9%", "0.0%"]


def test_the_order_of_the_shots_matters():
    rules = Rules("1x6", [3, 2], announce="sunk")
    assert analyse("A1 hit\nA2 sunk\nA3 hit", rules).by_ship["Destroyer"] == [1, 1, 0, 0, 0, 0]
    assert analyse("A1 hit\nA2 hit\nA3 sunk", rules).by_ship["Destroyer"] == [0, 0, 0, 1, 2, 1]


def test_a_finished_game_has_no_best_square():
    analysis = analyse(play(density, deal(seed=1)).log)
    assert analysis.best is None and analysis.ranked == [] and "all sunk" in repr(analysis)


def test_products_beyond_what_a_float_holds_are_exact():
    big = np.array([[1], [3**20], [5**10 + 1], [7]], np.int64)
    assert tables.multiply(big, big)[3, 0] == 2 * 3**20 * (5**10 + 1) + 14 > 2**53


@given(st.integers(0, 5), st.integers(1, 3), st.integers(0, 999))
def test_the_quick_product_is_the_plain_one(ships, columns, seed):
    one, other = np.random.default_rng(seed).integers(0, 10**8, (2, 2**ships, columns))
    assert tables.multiply_quickly(one, other).tolist() == tables.multiply(one, other).tolist()


def test_seven_ships_by_lines():
    counts = result_of(count_by_lines(UndecidedShips(position_after(Rules("3x4", [1] * 7), []))))
    assert {int(count.sum()) for count in counts} == {perm(12, 7)}


@given(st.integers(0, 4), st.data())
@pytest.mark.slow
def test_tables_divide_and_have_logarithms(ships, data):
    rows = st.lists(st.integers(0, 10**6), min_size=2**ships - 1, max_size=2**ships - 1)
    a, b = (np.array([[1, *data.draw(rows)]], np.int64).T for _ in "ab")
    both = tables.multiply(a, b)
    assert (tables.divide(both, b) == a).all()
    assert (tables.exponential(tables.logarithm(a) + tables.logarithm(b)) == both).all()


@pytest.mark.slow
@pytest.mark.parametrize("case", [0, 2, 3, 4, 10, 18], ids=str)
def test_an_estimate_is_marked_and_lies_near_the_exact_value(case, monkeypatch):
    case = POSITIONS[case]
    monkeypatch.setattr(exact, "BUDGET", 0)
    guess = analyse("\n".join(case["log"]), Rules(**case["rules"]))
    assert not guess.exact and guess.headline.startswith("About") and 0 < guess.error < 0.05
    assert abs(guess.fleets / case["fleets"] - 1) < 4 * guess.error
    for square, chance in guess.chances.items():
        assert abs(chance - case["counts"][square] / case["fleets"]) < 0.04
        assert abs(chance - case["counts"][square] / case["fleets"]) < 5 * guess.errors[square]
        assert case["counts"][square] or not chance


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [Rules(26), Rules(10, TEN_SHIPS), Rules(26, TEN_SHIPS * 2, "never")], ids=range(3)
)
def test_a_count_out_of_reach_is_declined_before_any_counting(rules, monkeypatch):
    for method in ("count_by_lines", "count_by_listing"):
        monkeypatch.delattr(exact, method)
    monkeypatch.delattr(exact.Sweep, "count")
    analysis = analyse("", rules)
    ceiling = prod(len(rules.board.placements(length)) for length in rules.lengths)
    assert not analysis.exact and 2**40 < analysis.fleets < ceiling
    assert sum(analysis.chances.values()) == pytest.approx(sum(rules.lengths))


@pytest.mark.slow
def test_a_crowded_estimate_is_near_its_formula(monkeypatch):
    monkeypatch.setattr(exact, "BUDGET", 0)
    # Thirteen full rows (or columns) with gaps between, and one spare gap in any of 14 places.
    analysis = analyse("", Rules(26, [26] * 13, "never"))
    assert abs(analysis.fleets / (2 * 14 * factorial(13)) - 1) < 4 * analysis.error < 1


@pytest.mark.slow
def test_too_crowded_to_estimate_says_so(monkeypatch):
    monkeypatch.setattr(exact, "BUDGET", 0)
    assert analyse("", Rules(10, [5] * 20)).headline == "At least 1 fleet"
    with pytest.raises(BattleshipError, match="too crowded|cannot fit"):
        analyse("", Rules(10, [4] * 20, "never"))


@pytest.mark.slow
@pytest.mark.parametrize("hits", [30, 60])
def test_a_log_of_bare_hits_on_the_largest_board_is_estimated(hits):
    fleet = deal(Rules(26, TEN_SHIPS * 2, announce="hit"), seed=1)
    squares = Dice(1).sample(sorted(fleet.squares), hits)
    analysis = analyse([Answer(square, "hit") for square in squares], fleet.rules)
    assert not analysis.exact and {analysis.counts[s] for s in squares} == {analysis.fleets}


@pytest.mark.slow
def test_an_impossible_log_on_the_largest_board_names_a_shot():
    log = [Answer(square, "hit") for square in range(676)]
    with pytest.raises(BattleshipError, match=r"^shot 18 \(A18 hit\)"):
        analyse(log, Rules(26, announce="hit"))


def test_an_estimate_is_written_to_so_many_figures():
    assert (in_figures(5.22e17, 2), in_figures(5224, 2)) == ("5.22 × 10¹⁷", "5,220")
