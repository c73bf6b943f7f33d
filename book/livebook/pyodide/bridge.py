"""Stands in for a Jupyter kernel in the page's worker: it runs cells and carries comms."""

import ast
import importlib
import json
import signal
import sys
import types
from collections.abc import Callable
from typing import Any

import comm
from cells.chapter import is_widget
from cells.files import Files
from cells.runner import Runner

# ipywidgets and anywidget import these, but need nothing from them here: there is no kernel, no
# file to watch, and the site draws anywidget's views itself. The real ones would slow the start.
_STAND_INS: dict[str, dict[str, object]] = {
    "IPython": {"get_ipython": lambda: None, "__path__": []},
    "IPython.core": {},
    "IPython.core.interactiveshell": {"InteractiveShell": object},
    "IPython.display": {"display": print, "clear_output": lambda **_: None},
    "psygnal": {"Signal": lambda *_: types.SimpleNamespace(connect=lambda _: None)},
    "anywidget._version": {"__version__": "0", "_ANYWIDGET_SEMVER_VERSION": "*"},
}
for _name, _contents in _STAND_INS.items():
    sys.modules[_name] = types.ModuleType(_name)
    vars(sys.modules[_name]).update(_contents)


class Kernel:
    """Answers the page's requests. All of a page's cells share one namespace, as in a notebook."""

    def __init__(
        self,
        post: Callable[[str], None],
        install: Callable[[str], None],
        download: Callable[[str], Any],
        lookout: Any,
    ) -> None:
        self._post, self._install = post, install
        self._download, self._lookout = download, lookout
        self._names: dict[str, Any] = {"__name__": "__main__"}
        self._shown: dict[str, Any] = {}
        self._request: int | None = None
        send = self._send

        class Comm(comm.base_comm.BaseComm):
            def publish_msg(
                self,
                msg_type: str,
                data: Any = None,
                metadata: Any = None,
                buffers: Any = None,
                **_: Any,
            ) -> None:
                if buffers:
                    raise TypeError("a widget on the site cannot send bytes; send text")
                send(type=msg_type, id=self.comm_id, data=data, metadata=metadata)

        comm.create_comm = Comm
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        """As an import hook: fetch these when first imported, since many pages never need them."""
        if name in ("numpy", "chardet", "openpyxl"):
            self._install(name)
            importlib.invalidate_caches()

    def _send(self, **message: object) -> None:
        self._post(json.dumps({**message, "parent": self._request}))

    def handle(self, text: str) -> None:
        """Carry out a request. Each gets one reply, since a slider waits for it to move again."""
        request = json.loads(text)
        self._request = request["number"]
        try:
            self._send(type="reply", value=getattr(self, request["method"])(*request["arguments"]))
        except Exception as error:
            self._send(type="reply", error=repr(error))
        finally:
            self._request = None

    def open(self, sources: list[str], stored: dict[str, str], start: list[int]) -> list[object]:
        """Take a page's cells, run those that its instruments need, and describe their values."""
        Files(self._fetch, stored)
        self._runner = Runner(sources, self._output, self._keep)
        self._runner.install()
        self._names = self._runner.chapter.names
        return [self._keep(self._runner.chapter.run(cell)) for cell in start]

    def next_cell(self, target: int, sources: list[str], failed: list[int]) -> int:
        """The next cell to run on the way to the target, given how the cells now read."""
        self._runner.chapter.edit(sources)
        return int(self._runner.chapter.next_for(target, failed))

    def run_cell(self, cell: int, flag: str) -> Any:
        """Run a cell until it ends, or the page revokes the address `flag`."""
        runner, lookout = self._runner, self._lookout
        signal.signal(signal.SIGINT, lambda _, frame: runner.look_in(frame, lookout.revoked(flag)))
        lookout.watch(True)
        try:
            return runner.run(cell)
        finally:
            lookout.watch(False)

    def _output(self, piece: object) -> None:
        self._send(type="output", piece=piece)

    def _fetch(self, address: str) -> bytes:
        try:
            return bytes(self._download(address).to_bytes())
        except Exception:
            file = address.partition("?")[0].rpartition("/")[2]
            raise OSError(f"{file} did not download; check the connection") from None

    def _keep(self, value: Any) -> dict[str, Any] | None:
        if not is_widget(value):
            return None
        self._shown[value.model_id] = value
        return {"widget": value.model_id, "linkable": hasattr(value, "open_link")}

    def run(self, code: str) -> dict[str, Any]:
        """Run some code that is no cell of the page, and give the `repr` of its last line."""
        cell, value = ast.parse(code), None
        last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
        exec(compile(cell, "<cell>", "exec"), self._names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), self._names)
        return {"text": repr(value)}

    def deliver(self, comm_id: str, data: object) -> None:
        """Hand a widget a message from its view."""
        if target := comm.get_comm_manager().get_comm(comm_id):
            target.handle_msg({"content": {"comm_id": comm_id, "data": data}, "buffers": []})

    def link(self, widget: str) -> Any:
        """An instrument's state as a query, or None if it has shown why there is none."""
        return self._shown[widget].link()

    def open_link(self, widget: str, query: str) -> None:
        """Give an instrument the state in a query."""
        self._shown[widget].open_link(query)
