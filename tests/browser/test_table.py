"""The advisor's page and the game's, on a small phone."""

import os

from playwright.sync_api import expect

from ..support.page_scripts import SIDEWAYS
from .reader import choose, control, instrument, message, press, shows, square, tap, wait_until_live

WIDTH, HEIGHT = 360, 640
_WATCH_FOR_THE_SIGN = """game => game.addEventListener("animationend", ({ animationName }) => {
  game.signSeen ||= animationName === "bs-busy";
})"""


def on_a_phone(visit, path, key):
    page = visit.new_page(has_touch=True)
    page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
    page.goto(visit.site + path)
    wait_until_live(page)
    return instrument(page, key)


def fits(tool, moment, *parts):
    """These, the board and the message are all on the page's first screen."""
    page = tool.page
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{moment}.png")
    corner = square(tool, "A1")
    for part in (corner, square(tool, "J10"), tool.locator(".bs-message"), *parts):
        box = part.bounding_box()
        assert 0 <= box["y"] <= HEIGHT - box["height"], (moment, part, box)
    assert corner.bounding_box()["width"] >= 24 and not page.evaluate(SIDEWAYS)


def test_the_advisor_fits_and_counts_the_russian_fleets_without_blocking(visit):
    advisor = on_a_phone(visit, "book/advisor.html", "advisor")
    playing = [control(advisor, "Miss"), control(advisor, "Undo"), advisor.locator(".bs-readout")]
    fits(advisor, "advisor", *playing)
    for name, result in (("A1", "Hit"), ("A2", "Hit"), ("A3", "Sunk")):
        tap(advisor, name)
        press(advisor, result)
    fits(advisor, "which-ship", control(advisor, "Submarine"))
    press(advisor, "New game")
    choose(advisor, "Edition", "Russian")
    expect(advisor.locator("progress")).to_be_visible()
    tap(advisor, "B2")
    press(advisor, "Sunk")
    assert "Shot 1: B2 sunk" in message(advisor)
    shows(advisor, "fleets remain")
    expect(square(advisor, "A1")).to_have_accessible_name("A1, ruled out")
    fits(advisor, "russian", *playing)
    press(advisor, "Paint a position")
    fits(advisor, "painting", control(advisor, "Done"))


def test_a_russian_game_with_salvoes_fits(visit):
    game = on_a_phone(visit, "book/play.html", "game")
    fits(game, "placing", control(game, "Start"))
    game.evaluate(_WATCH_FOR_THE_SIGN)
    choose(game, "Rules", "German")
    assert game.evaluate("game => game.signSeen") and not game.locator(".bs-busy").count()
    shows(game, "Ships never touch")
    choose(game, "Rules", "Russian")
    press(game, "More options")
    choose(game, "Salvo", 3)
    press(game, "Start")
    press(game, "Hint")
    expect(game.locator("progress")).to_be_visible()
    tap(game, "A1", "C3", "E5")
    playing = [control(game, "Fire"), control(game, "Give up"), game.locator(".bs-ours")]
    fits(game, "aiming", *playing)
    press(game, "Fire")
    assert "You: A1" in message(game)
    fits(game, "fired", *playing)
    line = game.locator(".bs-message p")
    line.evaluate("line => line.append('\\nA long salvo'.repeat(3))")
    assert line.evaluate("line => line.scrollHeight <= line.clientHeight")


def test_a_game_between_friends_fits(visit):
    game = on_a_phone(visit, "book/play.html?for=game&opponent=friend&v=1", "game")
    for label in ("I am", "Start", "I am", "Start", "I am"):
        game.page.wait_for_timeout(500)  # or it may be taken for a double tap
        press(game, label)
    tap(game, "A1")
    fits(game, "friends", control(game, "I am"))
    for width, names in ((WIDTH, ("J2", "J9")), (1280, ("A3", "A10"))):
        game.page.set_viewport_size({"width": width, "height": HEIGHT})
        for name in names:
            press(game, "I am", touch=True)
            game.page.wait_for_timeout(500)
            last = square(game, name).bounding_box()
            tap(game, name, touch=True)
            assert clear_of(last, control(game, "I am")), (width, name)
    game.page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
    press(game, "I am", touch=True)
    last = control(game, "Give up").bounding_box()
    press(game, "Give up", touch=True)
    assert clear_of(last, control(game, "Give up now"))


def clear_of(last, button):
    """Whether a second tap misses the button, however the page has moved up or down."""
    box = button.bounding_box()
    return abs(box["x"] + box["width"] / 2 - last["x"] - last["width"] / 2) > box["width"] / 2 + 20
