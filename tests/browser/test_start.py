"""A start either draws every view, or leaves the picture with a true reason and a way to retry."""

import shutil

import pytest
from playwright.sync_api import expect

from book.livebook.edition import stamp_site

from .built import FRONT, HTML, LIVE
from .reader import PATIENCE, Visitor, instrument, message, spoken, tap, wait_until_live
from .serving import COMPRESSED_TYPES, serve

HOST = "**/live/*/host.js"
# What Chrome 112, Firefox 114 or Safari 16.4 lacks, of the calls that scripts commonly make.
WITHOUT_RECENT_CALLS = """
for (const [owner, names] of [
  [AbortSignal, "any timeout"], [Promise, "withResolvers try"], [Object, "groupBy"],
  [Map, "groupBy"], [Array, "fromAsync"], [Array.prototype, "toSorted toReversed toSpliced with"],
  [Set.prototype, "union intersection difference isSubsetOf"], [URL, "canParse parse"],
  [String.prototype, "isWellFormed toWellFormed"], [Response.prototype, "bytes"],
  [Iterator.prototype, "map filter find some every forEach reduce toArray"], [RegExp, "escape"],
  [WebAssembly, "Suspending promising JSTag"], [self, "requestIdleCallback Float16Array Iterator"],
]) for (const name of names.split(" ")) delete owner[name];
"""
# Hold the page's thread for longer than anywidget would wait, just as a widget's script loads.
STALL = """
const { createObjectURL } = URL;
URL.createObjectURL = (blob) => {
  window.stalled ??= Promise.resolve().then(() => {
    for (const end = Date.now() + 2500; Date.now() < end; );
  });
  return createObjectURL(blob);
};
"""


@pytest.fixture
def profiles():
    """None to borrow: these tests are of first visits."""


@pytest.fixture
def unlucky(browser, site):
    """A visitor whose console may rightly hold errors."""
    with Visitor(browser, site) as visitor:
        yield visitor


def assert_works(page):
    """As soon as it says that it is ready, each view is there, and the board answers."""
    wait_until_live(page)
    assert page.locator(".live-stage[inert], .live-waking, .live-retry:visible").count() == 0
    assert page.locator(".bs-board:not(:has(.bs-squares)), .bs-message:empty").count() == 0
    dodger = instrument(page, "dodger")
    tap(dodger, "B2")
    assert "B2" in message(dodger)


def assert_still(page, reason):
    expect(page.locator(".live-news")).to_contain_text(reason, timeout=PATIENCE)
    assert page.get_attribute("body", "data-live") == "failed"
    expect(page.locator(".live-stage[inert] .bs-art")).to_be_visible()
    expect(page.locator(".live-link")).to_be_hidden()


def retry(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").click()


def held_at_the_start(page, address):
    """Open a page that stays starting until the function returned is called."""
    held = []
    page.route(HOST, lambda route: held.append(route))
    page.goto(address, wait_until="domcontentloaded")
    expect(page.locator(".live-news")).to_have_text("Starting…")
    return lambda: held[0].continue_()


def tap_the_picture(page, *squares):
    """Tap squares of the front page's board by where they lie, and return the last place."""
    page.locator(".bs-art").scroll_into_view_if_needed()
    for name in squares:
        x, y = page.locator(".bs-art").evaluate(
            """(art, [x, y]) => {
              const point = new DOMPoint(x, y).matrixTransform(art.getScreenCTM());
              return [point.x, point.y];
            }""",
            [100 * int(name[1:]) - 50, 100 * (ord(name[0]) - ord("A")) + 50],
        )
        page.touchscreen.tap(x, y)
    return x, y


def test_on_a_processor_ten_times_slower(visit):
    page = visit.new_page()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 10})
    page.goto(visit.site + FRONT, wait_until="commit")
    page.wait_for_selector("body[data-live]", timeout=PATIENCE)
    assert_works(page)


def test_through_a_stall(visit):
    page = visit.new_page()
    page.add_init_script(STALL)
    page.goto(visit.site + FRONT)
    assert_works(page)
    assert page.evaluate("'stalled' in window")


def test_without_the_calls_that_older_browsers_lack(visit):
    page = visit.new_page()
    page.add_init_script(WITHOUT_RECENT_CALLS)
    # Pyodide's first module runs before anything else in the worker.
    first = WITHOUT_RECENT_CALLS + (HTML / LIVE / "pyodide.asm.js").read_text("utf-8")
    page.context.route(
        "**/pyodide.asm.js", lambda route: route.fulfill(body=first, content_type="text/javascript")
    )
    page.goto(visit.site + FRONT)
    assert_works(page)
    assert page.evaluate("AbortSignal.any") is page.workers[0].evaluate("AbortSignal.any") is None


@pytest.mark.parametrize("lack", ["WebAssembly", "WebAssembly.Tag", "Worker"])
def test_a_browser_that_is_too_old_is_told_so_and_downloads_no_python(visit, lack):
    page = visit.new_page()
    page.add_init_script(f"delete window.{lack}")
    page.goto(visit.site + FRONT)
    assert_still(page, "Safari 16.4")
    assert not [url for url in visit.requests if "pyodide" in url or url.endswith(".zip")]


def test_taps_during_the_start_are_shown_kept_and_played_once(visit):
    page = visit.new_page(360, has_touch=True)
    release = held_at_the_start(page, visit.site + FRONT)
    x, y = tap_the_picture(page, "B2", "F6", "F6", "C5")
    expect(page.locator(".live-tap")).to_have_text(["1", "2", "3"])
    sign = page.locator(".live-wait")
    expect(sign).to_have_text("Starting…")
    expect(sign).to_be_in_viewport(ratio=1)
    box = sign.bounding_box()
    assert box["x"] < x < box["x"] + box["width"] and 0 < y - box["y"] < 60
    release()
    wait_until_live(page)
    dodger = instrument(page, "dodger")
    assert "C5" in message(dodger)
    assert dodger.locator('[role=gridcell][aria-label*="miss"]').count() == 3
    assert all("miss" in spoken(dodger, name) for name in ("B2", "F6", "C5"))


def test_taps_are_not_played_on_a_board_that_the_reader_did_not_see(visit):
    page = visit.new_page(360, has_touch=True)
    held_at_the_start(page, address := f"{visit.site}{FRONT}?for=dodger&shots=A1&v=1")
    expect(page.locator(".live .bs-board")).to_be_hidden()
    assert page.locator(".live").bounding_box()["height"] > 300

    page = visit.new_page(360, has_touch=True)
    release = held_at_the_start(page, visit.site + FRONT)
    tap_the_picture(page, "B2")
    page.evaluate("(address) => history.replaceState(null, '', address)", address)  # a late change
    release()
    wait_until_live(page)
    expect(page.locator(".live-news")).to_contain_text("not played")
    dodger = instrument(page, "dodger")
    assert "miss" in spoken(dodger, "A1") and "miss" not in spoken(dodger, "B2")


def test_a_server_need_not_know_the_types_of_modules_or_webassembly(visit, monkeypatch):
    for suffix in (".mjs", ".wasm"):
        monkeypatch.setitem(COMPRESSED_TYPES, suffix, "text/plain")
    assert_works(visit(FRONT))


def test_a_server_with_the_wrong_type_for_scripts_is_named(unlucky, monkeypatch):
    page = unlucky.new_page()
    with monkeypatch.context() as wrong:
        wrong.setitem(COMPRESSED_TYPES, ".js", "text/plain")
        page.goto(unlucky.site + FRONT)
        assert_still(page, "sends scripts as text/plain")
    retry(page)
    assert_works(page)


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("host.js", "A script did not download"),
        ("frame.js", "A script did not download"),
        ("worker.js", "A script did not download"),
        ("pyodide.asm.js", "A script did not download"),
        ("libembed-amd.js", "libembed-amd.js did not download"),
        ("packages.zip", "packages.zip did not download (status 503)"),
        ("pyodide-lock.json", "pyodide-lock.json did not download (status 503)"),
        ("pyodide.asm.wasm", "pyodide.asm.wasm did not download (status 503)"),
        ("python_stdlib.zip", "python_stdlib.zip did not download (status 503)"),
    ],
)
def test_a_failed_download_is_named(unlucky, file, reason):
    page = unlucky.new_page()
    page.context.route(f"**/live/*/{file}", lambda route: route.fulfill(status=503))
    page.goto(unlucky.site + FRONT)
    assert_still(page, reason)
    expect(page.get_by_role("button", name="Retry")).to_be_visible()


def test_retry_keeps_the_page_while_the_connection_is_down_and_works_once_it_is_back(unlucky):
    page = unlucky.new_page()
    release = held_at_the_start(page, unlucky.site + FRONT)
    page.context.set_offline(True)
    release()
    assert_still(page, "Check the connection")
    page.unroute(HOST)
    page.get_by_role("button", name="Retry").click()
    assert_still(page, "still cannot be reached")
    page.context.set_offline(False)
    retry(page)
    assert_works(page)


def test_a_download_that_hangs_gets_a_retry(visit):
    page = visit.new_page()
    page.clock.install()
    held_at_the_start(page, visit.site + FRONT)
    page.clock.fast_forward("01:00")
    expect(page.locator(".live-news")).to_contain_text("Still starting")
    expect(page.get_by_role("button", name="Retry")).to_be_visible()


def test_a_view_that_cannot_be_drawn_is_not_ready(unlucky):
    page = unlucky.new_page()
    page.add_init_script("document.createElementNS = () => { throw new Error('no squares'); }")
    page.goto(unlucky.site + FRONT)
    assert_still(page, "a view could not be drawn (Error: no squares)")


def test_a_cached_page_never_runs_the_files_of_a_newer_edition(browser, tmp_path):
    site = shutil.copytree(HTML, tmp_path / "site", ignore=shutil.ignore_patterns("handouts"))
    old_page = (site / FRONT).read_text("utf-8")
    for path in list((site / LIVE).iterdir()):
        path.rename(path.parents[1] / path.name)
    (site / LIVE).rmdir()
    with (site / "_static/live/host.js").open("a") as script:
        script.write("// edited")
    stamp_site(site)
    with serve(site) as address, Visitor(browser, address) as visitor:
        page = visitor.new_page()
        page.route(
            address + FRONT, lambda r: r.fulfill(body=old_page, content_type="text/html"), times=1
        )
        page.goto(address + FRONT)
        assert_still(page, "new edition")
        assert not [url for url in visitor.requests if url.endswith(".zip")]
        retry(page)
        assert_works(page)
