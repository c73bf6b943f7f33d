"""The lectures, on a projector and on paper."""

import re

import pytest
from playwright.sync_api import expect

from book.livebook.assets import asset
from book.livebook.slides import LECTURES

from ..support.page_scripts import AXE
from .built import HTML
from .reader import control, instrument, press, shows, tap, wait_until_live

DECKS = sorted(path.stem for path in LECTURES.glob("*.md"))
# The headings of slides on which anything leaves its box, or an instrument is too small to read.
MISFITS = """async () => {
  const misfits = [];
  for (const [number, slide] of Reveal.getSlides().entries()) {
    Reveal.slide(number);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const room = slide.querySelector(".body").getBoundingClientRect();
    const leaves = (part) => {
      const { top, right, bottom, left } = part.getBoundingClientRect();
      const overs = [room.top - top, right - room.right, bottom - room.bottom, room.left - left];
      return Math.max(...overs) > 1;
    };
    const parts = [...slide.querySelectorAll(".words > *, .math svg, .exhibit > *, .bs-art")]
      .filter((part) => part.getClientRects().length);
    const small = parts.some((part) => part.style.scale && part.style.scale < 0.8);
    if (small || parts.some(leaves)) misfits.push(slide.querySelector("h1, h2").textContent);
  }
  return misfits;
}"""
# So that one pass of the accessibility check sees every slide.
SHOW_ALL = """() => {
  document.querySelector("link[href='reveal.css']").disabled = true;
  document.querySelector(".slides").removeAttribute("style");
  for (const slide of Reveal.getSlides()) {
    for (const name of ["hidden", "aria-hidden", "style"]) slide.removeAttribute(name);
    slide.className = "present";
  }
}"""


def opened(visit, address):
    page = visit.new_page()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(address)
    page.wait_for_selector(".reveal.ready")
    return page


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_wakes_and_fits_and_asks_no_other_host(visit, name):
    page = opened(visit, f"{visit.site}slides/{name}.html")
    wait_until_live(page)
    assert page.locator(".live").count() and not page.locator(".live-stage[inert]").count()
    assert page.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
    assert page.evaluate(MISFITS) == []
    page.evaluate((asset("axe-core") / "axe.min.js").read_text("utf-8"))
    page.evaluate(SHOW_ALL)
    assert page.evaluate(AXE, {}) == []
    inside = (visit.site, "blob:", "data:")
    assert [url for url in visit.requests if not url.startswith(inside)] == []


def test_an_instrument_is_played_in_its_slide_and_the_speaker_sees_the_notes(visit):
    page = opened(visit, f"{visit.site}slides/{DECKS[0]}.html")
    wait_until_live(page)
    number = page.evaluate("Reveal.getSlides().findIndex((s) => s.querySelector('.is-dodger'))")
    page.evaluate("Reveal.slide", number)
    dodger = instrument(page, "dodger")
    tap(dodger, "A1", "J10")
    shows(dodger, re.compile(r"2\s*shots fired"))
    page.keyboard.press("ArrowLeft")  # moves on the board
    assert page.evaluate("Reveal.getIndices().h") == number
    page.keyboard.press("Escape")  # leaves the board
    page.keyboard.press("ArrowLeft")
    assert page.evaluate("Reveal.getIndices().h") == number - 1
    page.keyboard.press("ArrowRight")
    press(dodger, "Undo")
    expect(control(dodger, "Undo")).to_be_focused()
    page.keyboard.press("ArrowRight")  # a button has no use for it
    assert page.evaluate("Reveal.getIndices().h") == number + 1
    page.keyboard.press("PageUp")
    tap(dodger, "J10")
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == number + 1
    with page.expect_popup() as speaker:
        page.keyboard.press("s")
    shows(speaker.value.locator(".speaker-controls-notes"), "how many dominoes one shot can spoil")
    for key, step in (("PageDown", 2), ("ArrowLeft", 1)):  # a clicker, in the notes window
        speaker.value.keyboard.press(key)
        page.wait_for_function(f"Reveal.getIndices().h === {number + step}")


def test_a_deck_prints_from_the_disk_a_slide_to_a_page_with_still_pictures(visit):
    page = opened(visit, f"{(HTML / 'slides' / DECKS[0]).resolve().as_uri()}.html")
    page.emulate_media(media="print")
    assert page.locator(".live-stage[inert] .bs-art").first.is_visible()
    pages = re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == page.locator(".sheet").count() > 1
    assert not page.locator(".notes").first.is_visible()
    page.evaluate("window.print = () => {}; printWithNotes()")
    assert page.locator(".notes:visible").count() == len(pages)
    assert re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True)) == pages
