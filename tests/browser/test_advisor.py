"""Chapter 6 on the site: the advisor, the replay's heat maps, and the worker's counts."""

from playwright.sync_api import expect

from battleship import Board
from battleship.inference import analyse

from ..support.positions import POSITIONS
from .reader import (
    choose,
    complains,
    control,
    instrument,
    keys,
    link,
    message,
    press,
    shows,
    spoken,
    square,
    tap,
    wait_until_live,
)
from .worker import run_in_worker, run_natively

PAGE = "notebooks/06-thirty-billion-fleets.html"


def shows_position(advisor, log):
    expect(control(advisor, "Log")).to_have_value(log)
    shows(advisor, f"{analyse(log).fleets:,} fleets remain")


def test_a_game_on_a_phone_survives_a_contradiction_and_a_reload(visit):
    page = visit(PAGE, width=360, has_touch=True)
    advisor = instrument(page, "advisor")
    shows_position(advisor, "")
    press(advisor, "Miss", touch=True)
    for name, result in (("A1", "Hit"), ("A2", "Hit"), ("A3", "Sunk")):
        tap(advisor, name, touch=True)
        press(advisor, result, touch=True)
    top, bottom = square(advisor, "A1").bounding_box(), control(advisor, "Cruiser").bounding_box()
    assert bottom["y"] + bottom["height"] - top["y"] < 560  # no scrolling between the taps
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    press(advisor, "Cruiser", touch=True)
    log = "E5 miss\nA1 hit\nA2 hit\nA3 sunk Cruiser\n"
    shows_position(advisor, log)

    press(advisor, "Sunk", touch=True)
    assert complains(advisor) and "is impossible" in message(advisor)
    page.reload()
    wait_until_live(page)
    shows_position(advisor, log)
    press(advisor, "Undo", touch=True)
    shows_position(advisor, "E5 miss\nA1 hit\nA2 hit\n")


def test_a_pasted_log_the_keyboard_a_link_and_the_replay(visit):
    page = visit(PAGE)
    advisor = instrument(page, "advisor")
    choose(advisor, "Log", "e5, MISS\nF-6 hit")
    press(advisor, "Read the log")
    square(advisor, "A1").focus()
    keys(advisor, "ArrowRight", "Enter", "Tab", "Enter")
    log = "E5 miss\nF6 hit\nA2 miss\n"
    shows_position(advisor, log)
    shows_position(instrument(visit(link(advisor).removeprefix(visit.site)), "advisor"), log)
    choose(advisor, "Map of", "Carrier")
    assert "Carrier: chances" in advisor.locator(".bs-board").first.inner_html()

    replay = instrument(page, "replay")
    press(replay, "Step")
    for board in (0, 1):
        assert "miss" in spoken(replay, "E5", board) or "hit" in spoken(replay, "E5", board)
        fills = replay.locator(".bs-art").nth(board).locator("rect")
        assert len(set(fills.evaluate_all("all => all.map(r => r.getAttribute('fill'))"))) > 12


def test_the_worker_s_counts_and_games_are_the_same_despite_its_32_bit_integers(visit):
    page = visit.new_page()
    set_up = "from battleship import Rules\nfrom battleship.inference import analyse\n"
    for case in POSITIONS:
        log = "\n".join(case["log"])
        code = f"{set_up}a = analyse({log!r}, Rules(**{case['rules']}))\na.fleets, a.counts"
        assert run_in_worker(page, visit.site, code) == repr((case["fleets"], case["counts"]))
    for arguments in (
        "'E5 hit\\nB2 hit', Rules(13)",  # by lines
        "'E5 hit', 'russian'",  # by the sweep
        "'', Rules(10, [1] * 20)",  # past 64 bits
        "'E5 hit', Rules(26)",  # estimated
    ):
        code = f"{set_up}a = analyse({arguments})\na.exact, a.fleets, a.by_ship"
        assert run_in_worker(page, visit.site, code) == run_natively(code)
    code = (
        "from battleship.experiments import simulate\n"
        "[result.shots for result in simulate('density', 'greedy', 'sharp', games=3, seed=1)]"
    )
    assert run_in_worker(page, visit.site, code) == run_natively(code)


def test_a_person_as_the_opponent_is_counted_alike_and_kept(visit):
    page = visit("book/advisor.html", width=360)
    advisor = instrument(page, "advisor")
    choose(advisor, "Opponent", "a person")
    press(advisor, "Miss")
    log = f"{Board().name(analyse(prior='people').best)} miss\n"
    model = analyse(log, prior="people")
    best = f"best shot, {model.chance_text(model.best)} in the model"
    shows(advisor, best)
    assert "not exact" in message(advisor)
    page.reload()
    wait_until_live(page)
    shows(instrument(page, "advisor"), best)
