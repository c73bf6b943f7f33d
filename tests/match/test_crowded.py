"""Games whose rules are too crowded for a fair deal."""

import io

import pytest

from battleship import Fleet, Rules, deal
from battleship.core.errors import TooCrowded
from battleship.match import LEVELS, Series, Setup, commentary, crowded
from battleship_book.cli import main

RULES = Rules(5, [3, 3, 2], "never")


@pytest.fixture
def no_dealer(monkeypatch):
    """Rules that really are beyond the dealer take seconds to prove so."""

    def refuse(rules):
        raise TooCrowded("too crowded")

    crowded.deals_fairly.cache_clear()
    monkeypatch.setattr(crowded, "dealer", refuse)
    yield
    crowded.deals_fairly.cache_clear()


def test_a_fair_deal_is_used_where_there_is_one():
    assert crowded.some_fleet(RULES, 5) == deal(RULES, 5) and not commentary.crowding(RULES)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_still_hides_legal_and_varied_fleets(no_dealer, level):
    fleets = [Setup(RULES, level).hide(seed) for seed in range(10)]
    assert len({Fleet(RULES, fleet.placements).placements for fleet in fleets}) > 5
    series = Series(Setup(RULES, level), seed=1)
    series.place(series.random_fleet())
    assert series.under_way


def test_two_people_place_by_hand_when_no_fleet_is_found(no_dealer, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(crowded, "_packed", lambda rules: None)
    placing = "\nA1-A3\nC1-C3\nE1-E2\n\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{placing}{placing}\nA1\n"))
    rules = ["--board", "5", "--ships", "3,3,2", "--touching", "never"]
    main(["play", "--two-players", *rules, "--save", str(tmp_path / "game.json")])
    said = capsys.readouterr().out
    assert "Too crowded for a fair deal" in said and "Player 1: A1, hit" in said
