"""The two-sided game: levels, fairness, the commitment, the saved form and the review."""

import json
from itertools import pairwise

import pytest

from battleship import Answer, BattleshipError, Rules, deal, play, read_fleet
from battleship.classroom.checks import check_honest
from battleship.core.rules import ANNOUNCE, TOUCHING
from battleship.experiments import estimate, simulate
from battleship.hiders.dial import dial
from battleship.match import DYK, FRIEND, LEVELS, Match, Series, Setup, audit, commentary, scenes
from battleship.match.commitment import digest_of, opening_of
from battleship.match.measuring import SEED, measured
from battleship.match.review import hint, review, verdict
from battleship.match.saving import read_game, write_game
from battleship.strategies import STRATEGIES, hunt_target
from battleship.strategies.dyk import dyk, dyk_easy

from ..support.checkout import ROOT

SMALL = Rules(board=5, ships=[3, 2])
every_level = pytest.mark.parametrize("level", LEVELS)


def begun(setup=None, seed=1, fleet=None):
    series = Series(setup, seed)
    while not series.match:
        series.place(fleet or series.random_fleet())
    return series


def scan(match, shots=1000):
    """Each person fires in reading order."""
    for _ in range(shots):
        if not match.over:
            match.fire(match.views[match.turn].unfired[0])
    return match


def test_the_levels_grow_stronger():
    *fixed, top = LEVELS.values()  # the top level's strength is against habits: see test_learning
    assert all(a.mean > b.mean for a, b in pairwise(fixed))
    assert top.name == "learner" and top.mean < LEVELS["captain"].mean
    assert dyk not in STRATEGIES.values()


@pytest.mark.slow
@every_level
def test_a_level_has_the_mean_of_its_run_and_still_plays_that_run(level):
    level = LEVELS[level]
    result = measured(level, ROOT / "notebooks" / "runs")
    assert round(result.mean, 1) == level.mean and not result.unfinished
    assert simulate(level.strategy, games=3, seed=SEED)[0].shots == result.shots[:3]


@pytest.mark.parametrize("announce", ANNOUNCE)
@pytest.mark.parametrize("touching", TOUCHING)
def test_dyk_finishes_every_game_without_a_repeat(announce, touching):
    rules = Rules("6x7", [4, 2, 2, 1], touching, announce)
    for strategy in (dyk, dyk_easy):
        for number in range(20):
            game = play(strategy, deal(rules, 1, number), 1, number)
            assert game.finished and len(game.view().fired) == game.shots


def side_by_side(fleet):
    owner = {square: ship for ship, place in fleet for square in place}
    beside = fleet.rules.board.neighbours
    return any(owner.get(n, owner[s]) != owner[s] for s in owner for n in beside[s])


@pytest.mark.parametrize("refusal", [0, 0.5, 0.85, 1])
def test_the_dial_refuses_a_neighbour_with_its_chance(refusal):
    # On 1x4, a ship at an end has 1 neighbour and 2 other squares; in the middle, 2 and 1.
    keep, rules = 1 - refusal, Rules("1x4", [1, 1])
    exact = (keep / (keep + 2) + 2 * keep / (2 * keep + 1)) / 2
    seen = estimate(side_by_side(dial(rules, 1, game, refusal)) for game in range(3000))
    assert abs(seen.mean - exact) <= 3 * seen.stderr


@pytest.mark.slow
def test_the_dial_keeps_the_rules_and_says_when_it_cannot():
    for touching in TOUCHING:
        rules = Rules(7, touching=touching)
        assert read_fleet(str(fleet := dial(rules, 1, 2)), rules) == fleet == dial(rules, 1, 2)
    full = Rules(2, [2, 2])
    assert len(dial(full).squares) == 4
    with pytest.raises(BattleshipError, match="cannot fit"):
        dial(full, refusal=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponent": "nobody"}, "must be one of beginner"),
        ({"dial": "nan"}, "from 0 to 1"),
        ({"dial": 1.5}, "from 0 to 1"),
        ({"opponent": FRIEND, "joke": True}, "against the computer"),
        ({"rules": Rules(ships=[2]), "joke": True}, "two ships"),
        ({"rules": Rules(3, [3, 3, 3], "never")}, "cannot fit"),
    ],
)
def test_a_bad_setup_is_refused(options, cause):
    with pytest.raises(BattleshipError, match=cause):
        Series(Setup(**options))


@every_level
@pytest.mark.parametrize("announce", ANNOUNCE)
def test_a_whole_game_alternates_ends_and_passes_its_audit(level, announce):
    match = scan(begun(Setup(SMALL.replace(announce=announce), level)).match)
    assert [side for side, _ in match.history] == [n % 2 for n in range(len(match.history))]
    assert match.views[match.winner].hits == match.fleet(1 - match.winner, 0).squares
    assert commentary.audit_report(match).startswith("Checked")
    with pytest.raises(BattleshipError, match="over"):
        match.fire("E5")


def test_a_slip_or_a_repeat_costs_no_turn():
    match = begun(DYK).match
    match.fire("G-9")
    for slip, cause in (("7,9", "already fired at G9"), ("K1", "off the"), ("", "not a square")):
        with pytest.raises(BattleshipError, match=cause):
            match.fire(slip)
    assert (len(match.history), match.turn) == (2, 0)


@every_level
@pytest.mark.slow
def test_fleets_that_have_given_the_same_answers_draw_the_same_shot(level):
    next_shot, asked = {}, 0
    for number in range(40):
        match = scan(begun(Setup(SMALL, level), fleet=deal(SMALL, 7, number)).match)
        log = match.views[1].log
        for shots, answer in enumerate(log):
            assert next_shot.setdefault(tuple(log[:shots]), answer.square) == answer.square
            asked += 1
    assert asked - len(next_shot) > 80  # so many times, two fleets had answered alike


def test_the_hidden_fleet_is_given_only_at_the_end():
    match = begun().match
    for peek in (lambda: match.opening, lambda: match.fleet(1, seen_by=0)):
        with pytest.raises(BattleshipError, match="stays hidden"):
            peek()
    assert not scenes.waters(match, 1, seen_by=0).ships
    match.resign()
    assert digest_of(match.opening) == match.commitment
    assert len(scenes.waters(match, 1, seen_by=0).ships) == 5


def test_games_are_secret_unless_seeded():
    assert begun(seed=1).match.commitment == begun(seed=1).match.commitment
    matches = [begun(seed=None).match for _ in range(2)]
    for match in matches:
        match.resign()
    (salt, ships), (other_salt, other_ships) = (m.opening.split(": ") for m in matches)
    assert salt != other_salt and ships != other_ships and len(salt) == 32


def test_the_audit_catches_a_moved_ship_and_a_lie():
    fleet, rules = deal(), Rules()
    opening, log = opening_of(fleet, "00"), play(hunt_target, fleet).log
    digest = digest_of(opening)
    assert audit(digest, opening, log, rules) is None
    assert "hash" in audit(digest, opening_of(deal(seed=1), "00"), log, rules)
    lie = log[-1]._replace(result="miss", ship=None)
    assert "miss, but the opened fleet gives" in audit(digest, opening, [*log[:-1], lie], rules)


def test_the_manual_shows_a_true_commitment():
    match = begun(DYK).match
    match.resign()
    manual = (ROOT / "book" / "reference" / "game.md").read_text("utf-8")
    assert f"'{match.opening}' | sha256sum\n{match.commitment}" in manual
    assert all(f"| `{level}`" in manual for level in LEVELS)


def test_the_joke_cannot_be_won_does_not_count_and_is_exposed():
    series = begun(Setup(SMALL, "beginner", joke=True))
    match = series.match
    for square in match.fleet(1, seen_by=1).squares:
        match.fire(square)
    assert not match.over and scan(match).winner == 1 and series.score == [0, 0]
    assert (
        commentary.audit_report(match) == "The computer cheated: the opened fleet has no Destroyer."
    )
    log = play(STRATEGIES["scan"], match.fleet(1, seen_by=0)).log
    log += [Answer(square, "miss") for square in range(len(log), 25)]
    assert "stops there" in verdict(list(review(log, SMALL)), len(log))


def test_the_score_runs_for_each_opponent_and_the_sides_take_turns_to_start():
    series = begun(Setup(SMALL))
    for square in series.match.fleet(1, seen_by=1).squares:
        series.match.fire(square)
    assert series.score == [1, 0]
    series.next_game()
    series.place(series.random_fleet())
    assert [side for side, _ in series.match.history] == [1]
    series.match.resign()
    series.next_game(Setup(SMALL, "captain"))
    assert series.score == [0, 0] and read_game(write_game(series)).scores == {"dyk": [1, 1]}


def test_fleets_must_suit_the_rules():
    with pytest.raises(BattleshipError, match="other rules"):
        Series().place(deal(SMALL))
    with pytest.raises(BattleshipError, match="two fleets"):
        Match(Setup(), [deal()], 1, "00")


@pytest.mark.parametrize("opponent", [*LEVELS, FRIEND])
@pytest.mark.slow
def test_a_resumed_game_goes_on_as_it_would_have(opponent):
    series = begun(Setup(opponent=opponent), seed=None)
    scan(series.match, 15)
    resumed = read_game(text := write_game(series))
    assert write_game(resumed) == text
    assert scan(resumed.match).history == scan(series.match).history
    assert read_game(write_game(series)).score == series.score != [0, 0]


@every_level
def test_a_game_resumes_after_its_level_has_changed(level, monkeypatch):
    series = begun(Setup(opponent="dyk-easy"))
    before = list(scan(series.match, 25).history)
    text = write_game(series)
    monkeypatch.setitem(LEVELS, "dyk-easy", LEVELS[level]._replace(hider=deal))
    match = scan(read_game(text).match)
    assert match.history[:50] == before and match.commitment == series.match.commitment
    assert len(match.views[1].fired) == len(match.views[1].log)
    assert commentary.audit_report(match).startswith("Checked")


def test_a_game_saved_in_format_1_still_opens():
    series = read_game((ROOT / "tests" / "samples" / "saved-game-1.json").read_text("utf-8"))
    assert (series.setup, series.score, len(series.match.history)) == (DYK, [0, 1], 1)
    assert commentary.audit_report(scan(series.match)).startswith("Checked")


def test_a_saved_game_shows_no_secret():
    series = begun(seed=123456789)
    text, match = write_game(series), series.match
    match.resign()
    secrets = [*match.opening.replace(":", ",").split(", "), "123456789", str(match._seed)]
    assert [secret for secret in secrets if secret.split()[-1] in text] == []


def test_any_damage_is_noticed():
    series = begun(Setup(SMALL))
    scan(series.match, 3)
    text = write_game(series)
    saved = json.loads(text)
    damaged = [text[:end] for end in range(0, len(text) - 2, 7)] + ["[" * 100_000, "[]", "7"]
    damaged += [json.dumps({**saved, key: junk}) for key in saved for junk in ("é", [], {"a": 1})]
    damaged += [json.dumps({k: v for k, v in saved.items() if k != key}) for key in saved]
    damaged += [text.replace("A2", "E5")]
    for bad in damaged:
        with pytest.raises(BattleshipError, match="saved"):
            read_game(bad)
    with pytest.raises(BattleshipError, match="format 2, and this edition reads format 1"):
        read_game(json.dumps({**saved, "version": 2}))


def test_hint_and_review_agree_with_a_count_by_hand():
    rules = Rules("1x4", [2])  # three places: A2 and A3 are on two each, and the ends on one
    match = Match(Setup(rules, FRIEND), [read_fleet("A3-A4", rules)] * 2, 0, "00")
    assert hint(match.views[0])[1] == "Best chances: A2 67%, A3 67%, A1 33%."
    judged = list(review(scan(match).views[0].log, rules))
    assert [(j.chance, j.best_chance) for j in judged] == [(1 / 3, 2 / 3), (0.5, 1), (1, 1), (1, 1)]
    assert judged[1].cells() == ("2. A2", "miss", "50%", "A3 100%")
    assert verdict(judged, 4) == (
        "Skill: 4 shots took 77% of the best chances on offer."
        " Luck: they were worth 2.8 hits and made 2, so −0.8."
    )


def test_the_exercise_check_tells_right_from_wrong():
    verdicts = []

    def honest(*shown):
        verdicts.append(audit(*shown, Rules()) is None)
        return verdicts[-1]

    assert check_honest(honest)
    # The check is built on `audit`, so hold both to how its hiders were made: in each game two
    # play fair, one swaps its fleet, and three tell a lie.
    assert verdicts == [True, True, False, False, False, False] * 10
    assert "Not tried" in repr(check_honest(lambda *_: ...))
    assert "accuse" in repr(check_honest(lambda *_: False))
    assert "hash" in repr(check_honest(lambda *_: True))
    assert "the answer was" in repr(check_honest(lambda hash, text, _: digest_of(text) == hash))


@pytest.mark.parametrize(("level", "remembers"), [("admiral", True), ("captain", False)])
def test_one_fleet_cannot_beat_the_admiral_twice(level, remembers):
    fleet = read_fleet("F1-J1 \n E8-H8 \n B6-B8 \n C5-C7 \n A9-A10")  # the worst found for `best`
    series = Series(Setup(opponent=level), seed=1)
    series.place(fleet)
    series.match.resign()
    series.next_game()
    series.place(fleet)
    for square in range(100):
        if not series.match.over:
            series.match.fire(square)
            series = read_game(write_game(series))
    assert (len(series.match.views[1].log) == 17) == remembers


def test_the_admirals_memory_ends_at_its_first_miss():
    series = Series(Setup(opponent="admiral"), seed=1)
    series.place(read_fleet("A1-A5 \n B1-B4 \n C1-C3 \n D1-D3 \n E1-E2"))
    series.match.resign()
    series.next_game()
    series.place(read_fleet("J1-J5 \n B1-B4 \n C1-C3 \n D1-D3 \n E1-E2"))
    series.match.fire("A1")
    first, second = series.match.views[1].log
    assert (first.square, first.result) == (0, "miss") and second.square not in series.last_fleet
