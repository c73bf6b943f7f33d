"""Each edition states its rules and names its ships by length. What has the former names opens."""

import pytest

from battleship import Rules, deal, read_fleet, widgets
from battleship.core.rules import EDITIONS
from battleship.match import Series, Setup, commentary
from battleship.match.saving import read_game, write_game
from battleship.notation import read_log
from battleship.notation.fleets import read_any_fleet, write_fleet

from .support.operate import choose, complains, control, link, open_link, text
from .support.storage import keeper_of

RULES = Rules(edition="sea-battle-8", announce="sunk-name")
FORMER = RULES.replace(
    ships="Battleship:4,Cruiser:3,Submarine:3,Ship4:3,Destroyer:2,Ship6:2,Ship7:2"
)


def test_ships_are_named_by_length():
    names = ", ".join(ship.name for ship in Rules(edition="german").ships)
    assert names == "Five, Four A, Four B, Three A, Three B, Three C, Two A, Two B, Two C, Two D"
    assert not [name for name in EDITIONS if "Ship" in repr(Rules(edition=name))]


def test_the_rules_in_words():
    assert commentary.stated(Rules(edition="german", salvo=3)) == (
        "10 by 10, with ships of length 5, 4, 4, 3, 3, 3, 2, 2, 2, 2. Ships never touch, even at"
        " corners. A sinking is announced, but not which ship. A turn is 3 shots."
        " A hit earns another shot."
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Advisor", "BattleshipGame", "ClassResults", "PairedSimulation"])
def test_an_edition_is_stated_where_it_is_chosen_and_leaves_the_salvo(name):
    salvo = 1 if name == "ClassResults" else 2
    instrument = getattr(widgets, name)(rules=Rules(5, [3], salvo=salvo))
    label = "Rules" if name == "BattleshipGame" else "Edition"
    choose(instrument, label, "Sea Battle, 8 by 8")
    assert commentary.stated(Rules(edition="sea-battle-8", salvo=salvo)) in text(instrument)
    assert control(instrument, label).value == "Sea Battle, 8 by 8"


@pytest.mark.slow
def test_fleets_and_logs_open_under_either_names():
    fleet, former = deal(RULES, 1), deal(FORMER, 1)
    assert read_fleet(write_fleet(former), RULES) == read_fleet(str(fleet), RULES) == fleet
    pasted = read_any_fleet(str(former), RULES.board, RULES.touching, RULES.ships)
    assert pasted.placements == fleet.placements
    log = read_log("A1 sunk ship6\nC1 sunk Cruiser\nE1 sunk Two A", RULES)
    assert [answer.ship for answer in log] == ["Two B", "Three A", "Two A"]


@pytest.mark.slow
@pytest.mark.parametrize("joke", [False, True])
def test_a_saved_game_goes_on_under_the_commitment_that_it_made(joke):
    old = Series(Setup(FORMER, "beginner", joke=joke), seed=1)
    old.place(old.random_fleet())
    old.match.fire("A1")
    series = read_game(write_game(read_game(write_game(old))))
    match = series.match
    assert series.setup.rules == RULES and match.shots == old.match.shots
    assert match.commitment == old.match.commitment
    for square in match.fleet(1, seen_by=1).squares - {0}:
        match.fire(square)
    match.over or match.resign()
    assert commentary.audit_report(match).startswith("The computer cheated" if joke else "Checked")


@pytest.mark.slow
def test_links_and_storage_keys_are_as_they_were():
    advisor = widgets.Advisor(rules=RULES)
    query = "board=8x8&ships=4,3,3,3,2,2,2&touching=never&again=yes&log=A1+hit,A2+sunk+{}&v=1"
    open_link(advisor, query.format("Ship6"))
    assert not complains(advisor) and link(advisor) == query.format("Two+B")
    advisor._load({**advisor._kept(), "map": "Ship4"})
    assert advisor._map == "Three C"
    kinds = widgets.Advisor, widgets.BattleshipGame
    assert [keeper_of(kind(rules="sea-battle-8")).key for kind in kinds] == [
        "advisor:e23a6786",
        "game:3e1a762b",
    ]
