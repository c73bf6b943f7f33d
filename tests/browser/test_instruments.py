"""The editor, the hunter and the dodger on the site, by mouse, finger and keyboard."""

import re

from playwright.sync_api import expect

from battleship import Board, deal

from .built import FRONT
from .reader import (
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

CHAPTER = "notebooks/02-fifty-shots.html"
EDITOR = "notebooks/01-the-game.html"


def both(page):
    return [instrument(page, key) for key in ("hunter", "dodger")]


def edit_by_mouse(editor):
    square(editor, "B10").hover()
    shows(editor, "runs off the board")
    drag(editor, "A5", "B8")
    assert "Carrier B6-B10" in text(editor)
    drag(editor, "B6", "D3")
    assert complains(editor) and "Carrier B6-B10" in text(editor)
    tap(editor, "B6")
    press(editor, "Rotate")
    tap(editor, "A1")
    assert "Carrier A1-E1" in text(editor)
    choose(editor, "Board", "huge")
    assert complains(editor) and control(editor, "Board").input_value() == "huge"
    press(editor, "Undo")

    press(editor, "Random")
    seed = int(re.search(r"seed (\d+)", message(editor))[1])
    assert all(Board().span(ship) in text(editor) for ship in deal(seed=seed).placements)


def hunt_and_dodge_by_mouse(hunter, dodger):
    drag(hunter, "A5", "A3")
    assert message(hunter) == "Carrier is on A1-A5."
    press(hunter, "Step")
    assert message(hunter) == "Shot 1, A1: first contact with Carrier."
    press(hunter, "Play")
    shows(hunter, re.compile(r"[3-9] of 50"))
    press(hunter, "Pause")
    paused = text(hunter)
    hunter.page.wait_for_timeout(600)
    assert text(hunter) == paused and "Paused" in paused
    choose(hunter, "Fleet", "Two cruisers")
    assert "0 of 50 shots fired 0 of 2 ships" in text(hunter) and "= 49" in text(hunter)
    press(hunter, "Undo")
    assert spoken(hunter, "A2") == "A2, ship"

    tap(dodger, "F1")
    assert "slips away" in message(dodger) and "49 dominoes whole" in text(dodger)


def edit_by_keyboard(editor):
    control(editor, "Length").focus()
    keys(editor, "Shift+Tab", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowRight", "Enter")
    expect(square(editor, "A3")).to_be_focused()
    expect(editor.get_by_role("status")).to_contain_text("You hold Carrier")
    keys(editor, "R", "Home", "ArrowDown", "Space")
    assert "Carrier B1-F1" in text(editor) and spoken(editor, "F1") == "F1, ship"
    keys(editor, "End", "r")
    assert complains(editor)
    keys(editor, "Tab")  # the board is a single stop, and the preview goes with the focus
    expect(control(editor, "Length")).to_be_focused()
    assert message(editor) == "Carrier is on B1-F1."


def hunt_and_dodge_by_keyboard(hunter, dodger):
    control(hunter, "Play").focus()
    keys(hunter, "Tab", "Enter", "Enter")
    assert "2 of 50 shots fired" in text(hunter)
    keys(hunter, "Tab", "Tab", "ArrowDown")
    assert "every light square" in message(hunter)

    square(dodger, "A1").focus()
    keys(dodger, "ArrowDown", "End", "Enter")
    assert message(dodger) == "B10: miss."
    assert dodger.page.url.endswith(CHAPTER)  # the theme turns the page on the arrow keys


def test_the_editor_by_keyboard_and_by_mouse(visit):
    editor = instrument(visit(EDITOR), "editor")
    edit_by_keyboard(editor)
    press(editor, "Reset all")
    edit_by_mouse(editor)


def test_the_hunter_and_the_dodger_by_keyboard_by_mouse_and_by_link(visit):
    hunter, dodger = both(visit(CHAPTER))
    for use in hunt_and_dodge_by_keyboard, hunt_and_dodge_by_mouse:
        use(hunter, dodger)
        press(hunter, "Reset all")
        press(dodger, "Reset all")

    choose(hunter, "Board", "7x9")
    choose(hunter, "Colour", "light")
    press(hunter, "Step")
    page = visit(link(hunter).removeprefix(visit.site))
    assert text(instrument(page, "hunter")) == text(hunter)
    expect(instrument(page, "hunter")).to_be_in_viewport(ratio=0.9)
    assert control(instrument(page, "hunter"), "Board").input_value() == "7x9"


def test_by_finger_on_a_phone(visit):
    page = visit(EDITOR, width=360, has_touch=True, is_mobile=True)
    editor = instrument(page, "editor")
    assert square(editor, "A1").bounding_box()["width"] >= 24  # WCAG's least target
    tap(editor, "D5", "J1", touch=True)
    assert "Destroyer J1-J2" in text(editor)
    drag(editor, "A5", "H5", touch=True)
    assert "Carrier H3-H7" in text(editor)
    tap(editor, "H3", "A1", touch=True)  # a drag does not swallow the next tap
    assert "Carrier A1-A5" in text(editor)

    before = text(editor)
    drag(editor, "J8", "B8", touch=True)  # from the water, a finger scrolls the page
    board = editor.locator(".bs-squares").bounding_box()
    assert board["y"] + board["height"] / 2 < 900 / 2 - 60
    assert text(editor) == before

    page.goto(visit.site + CHAPTER)
    wait_until_live(page)
    hunter, dodger = both(page)
    drag(hunter, "A5", "H5", touch=True)
    assert message(hunter) == "Carrier is on H3-H7."
    press(hunter, "Step", touch=True)
    assert "1 of 50 shots fired" in text(hunter)
    tap(dodger, "F1", touch=True)
    assert spoken(dodger, "F1") == "F1, miss"


def test_the_front_page_can_be_won_in_18_and_handed_on(visit):
    page = visit("")
    page.wait_for_url(f"**/{FRONT}")
    wait_until_live(page)
    dodger, board = instrument(page, "dodger"), Board(6, 6)
    expect(square(dodger, "F6")).to_be_in_viewport()
    *misses, last = map(board.name, board.dark)
    tap(dodger, *misses)
    page.goto(link(dodger).partition("#")[0])
    wait_until_live(page)
    tap(dodger, last)
    assert "on shot 18. Nobody can do better" in message(dodger)


def test_a_link_to_a_first_edition_editor_opens_its_fleet_on_the_hunted_board(visit):
    query = "?for=editor&board=7x9&ships=Ketch:4,Sloop:1&touching=never&fleet=A1-A4,G9&v=1#editor"
    for path, key in (CHAPTER, "hunter"), ("notebooks/04-open-loop-closed-loop.html", "replay"):
        shown = instrument(visit(path + query), key)
        assert "ship" in spoken(shown, "G9") and not complains(shown)


def test_a_damaged_link_gives_a_message_and_the_default(visit):
    page = visit(f"{FRONT}?for=dodger&board=<img src=x>&v=1")
    dodger = instrument(page, "dodger")
    assert "link is damaged" in message(dodger) and "<img src=x>" in message(dodger)
    assert control(dodger, "Board").input_value() == "6x6"
    expect(visit(f"{FRONT}?for=dod").locator(".live-news")).to_contain_text("link is damaged")
