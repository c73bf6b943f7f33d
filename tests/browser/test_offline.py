"""With the service worker allowed: what is kept, what it costs the line, and new editions."""

import json
import re
import shutil
import threading
from collections import Counter
from contextlib import contextmanager

import pytest
from PIL import Image
from playwright.sync_api import expect

from book.livebook.installing import write_worker

from .built import FRONT, HTML, LIVE, PAGES
from .cells import cell_with, run
from .reader import PATIENCE, Visitor, instrument, shows, tap, wait_until_live
from .serving import SUB_PATH, serve

WORK, PLAIN, OTHER = "book/your-work.html", "book/glossary.html", "book/bibliography.html"
STYLE, CHAPTER = "_static/book.css", "notebooks/08-where-to-hide.html"
NOT_KEPT = "This page is not kept on this device"
WHOLE = "The whole book is kept"
_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  if (worker.state === "installing") await new Promise((done) => worker.onstatechange = done);
  return worker.state;
}"""
_MARK = "getComputedStyle(document.body).getPropertyValue('--edition')"


class Line(threading.local):
    """A server's line, which counts the downloads of each file and drops those that match `cut`."""

    def __init__(self, facts):
        self.facts = facts

    def asked(self, address):
        self.name = address.removeprefix(SUB_PATH)
        if self.facts["cut"] is not None and self.facts["cut"] in self.name:
            raise ConnectionError

    def sent(self, _size):
        self.facts["sent"][self.name] += 1


@contextmanager
def reading(browser, folder):
    """A first visitor's page, the site's address, and the facts of its line."""
    line = Line(facts := {"cut": None, "sent": Counter()})
    with serve(folder, line.sent, on_ask=line.asked) as site, Visitor(browser, site) as visitor:
        yield visitor.new_page(service_workers="allow"), site, facts


def forget_downloads(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def read(page, address):
    page.goto(address)
    wait_until_live(page)
    assert (
        page.wait_for_selector("[data-kept=yes], [data-kept=no]").get_attribute("data-kept")
        == "yes"
    )


def keep_the_book(page, outcome):
    page.get_by_role("button", name="Keep the whole book").press("Enter")
    expect(page.locator(".keep-book [role=status]")).to_contain_text(outcome, timeout=PATIENCE)


def set_quota(page, site, **quota):
    """With no `quotaSize`, the browser's own holds again."""
    session = page.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": site.removesuffix(SUB_PATH), **quota})


def small_copy(folder):
    """The pages that start no Python, with one live file to stand for the rest."""
    heavy = shutil.ignore_patterns("live", "*.ttf", "fontawesome.js", "locales", "mathjax", "*.map")
    shutil.copytree(HTML / "_static", folder / "_static", ignore=heavy)
    for name in ("index.html", "manifest.json", WORK, PLAIN, OTHER, f"{LIVE}/kernel.js"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(HTML / name, folder / name)
    write_worker(folder)
    return folder


def publish_anew(folder):
    """Change every page and a style sheet, and move the live files."""
    for name in (WORK, PLAIN, OTHER):
        markup = (folder / name).read_text("utf-8")
        (folder / name).write_text(markup.replace("<title>", "<title>Second "), "utf-8")
    with (folder / STYLE).open("a") as style:
        style.write("body { --edition: second }")
    (folder / LIVE).rename(folder / "_static/live/0123456789ab")
    write_worker(folder)


def edition(page, address):
    """Which edition a page is, which its style sheet must be too."""
    page.goto(address)
    second = page.title().startswith("Second")
    assert second == (page.evaluate(_MARK) == "second")
    return 2 if second else 1


@pytest.mark.usefixtures("site")
def test_a_first_page_and_then_the_whole_book_open_with_the_server_gone(browser):
    with reading(browser, HTML) as (page, site, line):
        read(page, site + FRONT)
        assert [name for name in line["sent"] if name.endswith((".html", ".pdf"))] == [FRONT]
        assert not {f"{LIVE}/editor.js", f"{LIVE}/numpy.zip"} & set(line["sent"])
        line["cut"] = ""
        forget_downloads(page)
        page.goto(f"{site}{FRONT}?for=dodger&shots=A1&v=1")
        wait_until_live(page)
        tap(instrument(page, "dodger"), "B2")
        shows(instrument(page, "dodger"), "B2: miss")
        page.goto(site + CHAPTER)
        expect(page.locator("h1")).to_have_text(NOT_KEPT)

        line["cut"] = "slides/deck.css"
        read(page, site + WORK)
        keep_the_book(page, "cut short")
        assert 0 < page.locator("progress").evaluate("bar => bar.position") < 1
        line["cut"] = None
        keep_the_book(page, WHOLE)
        assert set(PAGES) < set(line["sent"])
        again = {name for name, times in line["sent"].items() if times > 1}
        assert again <= {"service-worker.js"}  # whose copy in the browser's cache was cleared

        line["cut"] = ""
        forget_downloads(page)
        read(page, site + CHAPTER)
        code = "import inspect\nfrom battleship.experiments import stored\n"
        code += "stored('runs/best.json.gz')[0], inspect.getsource(stored)"
        assert "def stored" in run(cell_with(page, CHAPTER, "runs/hiding-"), code).inner_text()
        page.goto(f"{site}slides/1-parity.html?receiver")
        expect(page.locator(".reveal.ready")).to_be_visible()
        page.goto(f"{site}search.html?q=checkerboard")
        expect(page.locator("ul.search .context").first).to_be_visible()


@pytest.mark.usefixtures("site")
def test_a_new_edition_comes_whole_or_not_at_all(browser, tmp_path):
    with reading(browser, small_copy(tmp_path)) as (page, site, line):
        page.goto(site + WORK)
        keep_the_book(page, WHOLE)
        page.evaluate("localStorage.setItem('battleship:game', 'mine')")
        line["cut"] = PLAIN
        publish_anew(tmp_path)
        line["sent"].clear()
        assert page.evaluate(_UPDATE) == "redundant"
        assert [edition(page, site + name) for name in (PLAIN, OTHER)] == [1, 1]

        set_quota(page, site, quotaSize=1)
        line["cut"] = None
        assert page.evaluate(_UPDATE) == "redundant"
        assert edition(page, site + PLAIN) == 1
        set_quota(page, site)

        assert page.evaluate(_UPDATE) == "installed"
        assert edition(tab := page.context.new_page(), site + OTHER) == 1
        line["cut"] = ""
        forget_downloads(page)
        with page.expect_navigation(), tab.expect_navigation():
            page.get_by_role("button", name="Open it").click()
        assert [edition(page, site + name) for name in (PLAIN, OTHER, WORK)] == [2, 2, 2]
        expect(page.locator(".keep-book")).to_contain_text(WHOLE)
        assert set(line["sent"]) == {"service-worker.js", WORK, PLAIN, OTHER, STYLE}
        assert page.evaluate("localStorage.getItem('battleship:game')") == "mine"
        moved = f"{site}_static/live/0123456789ab/kernel.js"
        assert page.evaluate("async (at) => (await fetch(at)).url", moved) == moved


@pytest.mark.usefixtures("site")
def test_two_copies_share_nothing_and_an_unkept_page_is_wholly_the_server_s(browser, tmp_path):
    for name in ("one", "two"):
        small_copy(tmp_path / name)
    with reading(browser, tmp_path) as (page, site, line):
        for address in (f"two/{OTHER}", f"one/{PLAIN}"):
            page.goto(site + address)
            expect(page.locator("html")).to_have_attribute("data-kept", re.compile("yes|no$"))
        line["cut"] = "service-worker.js"
        publish_anew(tmp_path / "one")
        forget_downloads(page)
        assert [edition(page, f"{site}one/{name}") for name in (OTHER, PLAIN)] == [2, 1]

        line["cut"] = None
        assert page.evaluate(_UPDATE) == "installed"
        page.reload(wait_until="commit")  # the only tab, so it need not ask
        expect(page).to_have_title(re.compile("^Second"))
        assert f"one/{WORK}" not in line["sent"]
        line["cut"] = ""
        forget_downloads(page)
        assert [edition(page, site + name) for name in (f"one/{PLAIN}", f"two/{OTHER}")] == [2, 1]
        page.goto(f"{site}two/{PLAIN}")
        expect(page.locator("h1")).to_have_text(NOT_KEPT)


@pytest.mark.usefixtures("site")
def test_with_no_room_the_button_says_so_and_pages_still_open(browser, tmp_path):
    with reading(browser, small_copy(tmp_path)) as (page, site, _):
        page.goto(site + WORK)
        expect(page.locator("html")).to_have_attribute("data-kept", re.compile("yes|no$"))
        set_quota(page, site, quotaSize=1)
        keep_the_book(page, "no room")
        assert edition(page, site + PLAIN) == 1 and "Glossary" in page.title()


def test_it_can_be_installed(visit):
    page = visit(PLAIN)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["scope"]) == ([], visit.site)
    assert found["manifest"]["startUrl"] == visit.site + FRONT
    icons = json.loads(found["data"])["icons"]
    assert [Image.open(HTML / icon["src"]).size for icon in icons] == [(192, 192), (512, 512)]
