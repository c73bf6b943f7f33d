"""A pytest plugin that has nbval check the build's run of a notebook, in place of a second run.

nbval runs a notebook itself if the build has not, or if anything has changed since the build.
"""

from functools import partial

import nbformat
from nbval.plugin import IPyNbFile

from book.rebuild import is_current


class Recording:
    """Stands in for nbval's kernel, and answers each cell as the build's kernel did."""

    def __init__(self, path):
        cells = nbformat.read(path, as_version=4).cells
        self._cells = (cell for cell in cells if cell.cell_type == "code")

    def execute_cell_input(self, source, **_):
        cell = next(cell for cell in self._cells if cell.source == source)
        said = [(output.output_type, output) for output in cell.outputs]
        self._messages = (
            {"msg_type": kind, "content": content, "parent_header": {"msg_id": cell.id}}
            for kind, content in [*said, ("status", {"execution_state": "idle"})]
        )
        return cell.id

    def get_message(self, *_, **__):
        return next(self._messages)

    def is_alive(self):
        return True

    def await_reply(self, *_, **__):
        pass

    def stop(self):
        pass


def pytest_collection_modifyitems(config, items):
    root = config.rootpath
    if is_current(root):
        for notebook in {item.parent for item in items if isinstance(item.parent, IPyNbFile)}:
            built = root / "_build" / "jupyter_execute" / notebook.path.relative_to(root)
            if built.exists():
                notebook.setup = partial(setattr, notebook, "kernel", Recording(built))
