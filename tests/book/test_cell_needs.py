"""Each of the book's cells gives its stored output when it has only the cells that it needs."""

import pytest

from ..support.chapter import FOLDER, code_cells, whole_run


def stored_output(cell):
    return "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_each_cell_needs_no_more_than_it_is_given(path):
    _, ran = whole_run(path)
    for cell in code_cells(path):
        assert ran[cell.id].output == stored_output(cell), cell.source
        assert not ran[cell.id].unforeseen, cell.source
