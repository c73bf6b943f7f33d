"""Whole games on the site and in JupyterLab."""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

from battleship import Board
from battleship.match import LEVELS, commentary
from battleship.match.saving import read_game
from book.livebook.assets import asset

from ..support.page_scripts import AXE, SIDEWAYS
from .jupyterlab import run_first_cell
from .reader import (
    PATIENCE,
    Visitor,
    choose,
    complains,
    control,
    drag,
    instrument,
    keys,
    link,
    message,
    press,
    shows,
    spoken,
    square,
    tap,
    text,
    wait_until_live,
)

PAGE = "notebooks/09-play-the-computer.html"
BOARD = Board()
_RECORD = "localStorage[Object.keys(localStorage).find((key) => key.includes(':game:'))]"
_WATCH = """game => {
  window.moments = [];
  const said = (words) => game.querySelector(".bs-message").textContent.includes(words);
  new MutationObserver(() => moments.push({
    fired: said("You: "),
    told: said("Computer: "),
    shown: !!game.querySelector(".bs-ours .bs-effect"),
    moving: game.getAnimations({ subtree: true })
      .some((motion) => motion.animationName && motion.effect.getTiming().duration > 0),
  })).observe(game, { childList: true, subtree: true });
}"""


def kept(page):
    return json.loads(page.wait_for_function(_RECORD).json_value())["now"]["game"]


def reloaded(page):
    page.reload()
    wait_until_live(page)
    return instrument(page, "game")


def ship_squares(game):
    return game.locator('[aria-label*=", ship"]').count()


def test_a_whole_game_on_a_phone_with_a_reload_and_no_secret_in_the_page(visit):
    page = visit(PAGE, width=360, has_touch=True)
    game = instrument(page, "game")
    choose(game, "Opponent", commentary.opponent_label(list(LEVELS)[-1]))
    press(game, "Start", touch=True)
    [digest] = re.findall("[0-9a-f]{64}", text(game))
    match = read_game(kept(page)).match
    fleet = match.fleet(1, seen_by=1)
    water = next(s for s in BOARD.squares if s not in fleet.squares)
    shots = BOARD.names([water, *sorted(fleet.squares)]).split()
    tap(game, *shots[:6], touch=True)
    press(game, "Hint", touch=True)
    shows(game, "Best chances")

    everything = game.inner_html() + link(game) + kept(page)
    secrets = [match._salt, str(match._seed), *map(BOARD.span, fleet.placements)]
    assert [secret for secret in secrets if secret in everything] == []
    assert ship_squares(game) == 17 and ship_squares(game.locator(".bs-theirs")) == 0
    assert game.locator('.bs-theirs [fill="#6f7d8a"]').count() == 0

    game = reloaded(page)  # with the link in the address
    shows(game, "as you left it")
    assert spoken(game, shots[0]) == f"{shots[0]}, miss" and digest in text(game)
    tap(game, shots[0], touch=True)
    assert complains(game)
    tap(game, *shots[6:], touch=True)
    assert "You win in 18 shots" in message(game) and "You 1, Computer 0" in text(game)
    assert sha256(game.locator("samp").last.inner_text().encode()).hexdigest() == digest

    press(game, "Review", touch=True)
    shows(game, "Skill: 18 shots")
    assert page.evaluate(SIDEWAYS) == []
    page.evaluate((asset("axe-core") / "axe.min.js").read_text("utf-8"))
    assert page.evaluate(AXE, {}) == []
    press(game, "Play again", touch=True)
    press(game, "Start", touch=True)
    assert message(game).startswith("Computer: ")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_double_tap_fires_once_and_the_reply_comes_a_beat_later(visit, motion):
    page = visit("book/play.html", reduced_motion=motion)
    game = instrument(page, "game")
    press(game, "Start")
    game.evaluate(_WATCH)
    square(game, "E5").dblclick()
    shows(game, "Computer: ")
    moments = page.evaluate("moments")
    assert {(m["told"], m["shown"]) for m in moments if m["fired"]} >= {(False,) * 2, (True,) * 2}
    assert not [m for m in moments if m["told"] and not m["shown"]]
    assert any(m["moving"] for m in moments) == (motion == "no-preference")
    assert len(read_game(kept(page)).match.history) == 2 and not complains(game)


def test_two_people_with_files_and_the_keyboard(visit, tmp_path):
    page = visit("book/play.html")
    game = instrument(page, "game")
    choose(game, "Opponent", "A friend at this screen")
    press(game, "I am Player 1")
    press(game, "More options")
    choose(game, "Ships", "3,2")
    (tmp_path / "fleet").write_text("A1-A3\nE1-E2")
    for player in (1, 2):
        game.locator("input[type=file]").first.set_input_files(tmp_path / "fleet")
        shows(game, "from the file")
        drag(game, "A1", "B1")
        tap(game, "E1")
        keys(game, "r", "Enter")
        assert message(game) == "Destroyer is on E1-F1."
        press(game, "Start")
        assert ship_squares(game) == 0
        press(game, f"I am Player {3 - player}")
    for shot in ("B-1", "2,2", "b3", "E1"):
        for player in (1, 2):
            assert ship_squares(game) == 5
            choose(game, "Fire at", shot)
            assert ship_squares(game) == 0
            press(game, f"I am Player {3 - player}")
    with page.expect_download() as download:
        press(game, "Save")
    assert Path(download.value.path()).read_text() == kept(page)
    square(game, "F1").focus()
    keys(game, "Enter")
    assert "Player 1 wins in 5 shots" in message(game)


def test_a_whole_game_in_jupyterlab(browser, lab):
    with Visitor(browser, lab) as visitor:
        page = visitor.new_page()
        page.goto(f"{lab}lab/workspaces/game/tree/09-play-the-computer.ipynb")
        run_first_cell(page)
        game = instrument(page, "game")
        expect(game.locator(".bs-squares").first).to_be_attached(timeout=PATIENCE)
        press(game, "Start")
        expect(control(game, "Hint")).to_be_visible()
        for name in BOARD.names(read_game(kept(page)).match.fleet(1, 1).squares).split():
            tap(game, name)
            shows(game, f"You: {name},")
        shows(game, "You win in 17 shots")
