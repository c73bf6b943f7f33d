"""All of a reader's work as one file: saved, and merged into another browser or another copy."""

import json

import pytest
from playwright.sync_api import expect

from ..support.checkout import ROOT
from .built import HTML, PAGES, markup
from .reader import Visitor, instrument, press, shows, wait_until_live
from .serving import SUB_PATH, serve

WORK, CHAPTER = "book/your-work.html", "/notebooks/02-fifty-shots"
SAMPLES = ROOT / "tests/samples"
DODGER = f"battleship:{CHAPTER}#dodger:0:dodger:4dff9ee7"
EDIT = f"battleship:edit:{CHAPTER}:answer-2-2:1fa239x"
GUESS, TYPED = f"battleship-guess:{CHAPTER}.html#1", f"battleship:{CHAPTER}#code:0:code:typed"
KEPT = {GUESS: "<b>50</b> é", TYPED: '{"Seed":"7"}'}
for _edition in (1, 2):
    KEPT |= json.loads((SAMPLES / f"browser-storage-{_edition}.json").read_text("utf-8"))
SAVED = (SAMPLES / "work-1.json").read_bytes()


def at(folder, work):
    return {key.replace(":/", f":{folder}", 1): text for key, text in work.items()}


def holding(page, address, work):
    page.goto(address + WORK)
    page.evaluate("(work) => Object.assign(localStorage, work)", work)
    return page


def storage(page):
    found = page.evaluate("({ ...localStorage })")
    return {key: text for key, text in found.items() if key not in ("mode", "theme")}


def open_file(page, content, outcome):
    status = page.locator(".move-work [role=status]")
    status.evaluate("status => status.textContent = ''")
    with page.expect_file_chooser() as choice:
        page.get_by_role("button", name="Open a file of work").press("Enter")
    choice.value.set_files({"name": "<i>.json", "mimeType": "text/plain", "buffer": content})
    expect(status).to_contain_text(outcome)
    expect(status).to_contain_text("<i>.json")


def record(*shots):
    states = [{"board": "10x10", "shots": each, "dominoes": "shown"} for each in shots]
    return {"version": 1, "now": states[-1], "earlier": states[:-1]}


def test_the_file_holds_this_copy_s_work_alone_and_opens_at_another_address(visit, browser):
    others = at("/other/", {EDIT: "x"}) | at(f"{SUB_PATH}book/", {EDIT: "x"}) | {"secret": "x"}
    page = holding(visit.new_page(360), visit.site, at(SUB_PATH, KEPT) | others)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my work").press("Enter")
    saved = download.value.path().read_bytes()
    assert saved == SAVED and json.loads(saved)["work"] == KEPT
    with serve(HTML.parent) as address, Visitor(browser, address) as visitor:
        page = holding(visitor.new_page(), f"{address}{HTML.name}/", {})
        open_file(page, b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n"), f"Added {len(KEPT)} ")
        assert storage(page) == at(f"{SUB_PATH}{HTML.name}/", KEPT)


def test_where_both_have_work_both_are_kept_and_no_code_runs(visit):
    own = {DODGER: json.dumps(record("", "J10")), EDIT: "1 / 0", GUESS: "9", TYPED: '{"Seed":"8"}'}
    page = holding(visit.new_page(), visit.site, at(SUB_PATH, own))
    open_file(page, SAVED, "4 differed")
    merged = storage(page)
    found = {key.replace(SUB_PATH, "/"): text for key, text in merged.items()}
    assert json.loads(found[DODGER]) == record("", "C3", "J10", "C3,A1")
    assert (found[GUESS], found[TYPED]) == ("9, or <b>50</b> é", '{"Seed":"8\\n7"}')
    open_file(page, SAVED, "already has all")
    assert storage(page) == merged

    page.goto(f"{visit.site}{CHAPTER[1:]}.html")
    wait_until_live(page)
    expect(page.locator(".cell-offer", has_text="another version")).to_contain_text("my own answer")
    expect(page.locator("main")).to_contain_text("1 / 0")
    assert page.locator("[data-ran=error]").count() == 0
    shows(dodger := instrument(page, "dodger"), "2 shots fired")
    press(dodger, "Undo")
    shows(dodger, "1 shot fired")


def test_an_older_file_does_not_take_an_instrument_back(visit):
    own = at(SUB_PATH, {DODGER: json.dumps(record("", "C3", "C3,A1", "C3,A1,B2"))})
    page = holding(visit.new_page(), visit.site, own)
    open_file(page, SAVED, f"Added {len(KEPT) - 1} ")
    assert own.items() <= storage(page).items()


def test_a_file_that_is_refused_changes_nothing(visit):
    page = holding(visit.new_page(), visit.site, own := at(SUB_PATH, {GUESS: "9"}))
    for content, reason in [
        (b"", "is not a file that"),
        (b"null", "is not a file that"),
        (b"\x89PNG\x00\xff", "is not a file that"),
        ((SAMPLES / "saved-game-1.json").read_bytes(), "is not a file that"),
        (SAVED[:-200], "is damaged"),
        (SAVED.replace(b"C3,A1", b"C3,A2"), "is damaged"),
        (SAVED.decode().encode("cp1252"), "is damaged"),
        (SAVED.replace(b'"version": 1', b'"version": 2', 1), "later edition"),
    ]:
        open_file(page, content, reason)
        assert storage(page) == own

    page.evaluate("""() => {
      localStorage.full = "";
      for (let size = 1 << 23; size; size >>= 1) {
        try { localStorage.full += "x".repeat(size); } catch {}
      }
      localStorage.full = localStorage.full.slice(500);
    }""")
    open_file(page, SAVED, "does not fit")
    page.evaluate("delete localStorage.full")
    assert storage(page) == own


def test_the_browser_is_asked_to_keep_the_storage_once_there_is_work(visit):
    page = visit("book/glossary.html")
    page.evaluate("() => { window.asked = 0; navigator.storage.persist = () => asked++; }")
    page.locator("article h1").click()
    assert page.evaluate("asked") == 0
    page.evaluate("(work) => Object.assign(localStorage, work)", at(SUB_PATH, {GUESS: "9"}))
    page.keyboard.type("ab")
    assert page.evaluate("asked") == 1


@pytest.mark.usefixtures("site")
def test_every_page_and_deck_leads_to_it():
    decks = [f"slides/{deck.name}" for deck in HTML.glob("slides/*.html")]
    assert [page for page in PAGES + decks if 'your-work.html"' not in markup(page)] == []
