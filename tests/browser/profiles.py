"""Browser profiles that are emptied and lent again, so that Pyodide is compiled once, not per test.

Chromium shares compiled WebAssembly within a process for as long as any page holds it. So each
profile keeps one page open for that, and `ONE_PROCESS` puts the test's pages beside it.
"""

from collections import defaultdict
from contextlib import contextmanager

from .built import LIVE

ONE_PROCESS = "--process-per-site"
_HOLD = (
    "async () => { window.held = await WebAssembly.compileStreaming(fetch('pyodide.asm.wasm')) }"
)


class Profiles:
    def __init__(self, browser, site):
        self._browser, self._site, self._idle = browser, site, defaultdict(list)

    @contextmanager
    def lend(self, **options):
        """A context with nothing stored. Its clock and its connection must be left alone."""
        idle = self._idle[repr(options)]
        holder = idle.pop() if idle else self._holder(options)
        context = holder.context
        yield context
        for page in context.pages:
            if page != holder:
                page.close()
        context.unroute_all(behavior="ignoreErrors")
        context.clear_permissions()
        holder.evaluate("localStorage.clear()")
        idle.append(holder)

    def _holder(self, options):
        page = self._browser.new_context(service_workers="block", **options).new_page()
        page.goto(f"{self._site}{LIVE}/pyodide-lock.json")
        page.evaluate(_HOLD)
        return page
