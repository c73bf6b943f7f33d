"""A repeated build does nothing, and no change leaves a stale page or output behind."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from book.rebuild import is_current, rebuild

COMPUTING = [
    "battleship/core/board.py",
    "battleship/strategies/sharp.json",
    "notebooks/runs/best.json.gz",
    "requirements.txt",
    "_config.yml",
]
PAGES = [
    "notebooks/01.ipynb",
    "book/index.md",
    "book/livebook/pages.py",
    "book/livebook/editor/.npmrc",
    "book/_static/book.css",
    "_toc.yml",
    "LICENSE",
]


def write(path, text="new"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


class Book:
    """A built book. `found` is what the latest build met in `_build`, or None if none ran."""

    def __init__(self, root):
        self.root = root
        for name in COMPUTING + PAGES:
            write(root / name, "old")
        self.make()

    def make(self, status=0, meanwhile=lambda: None):
        def build(root, cache):
            self.found = {path.name for path in root.glob("_build/*/*")}
            write(root / "_build/html/page.html", "built")
            write(root / "_build/.doctrees/tree")
            write(cache / "outputs")
            meanwhile()
            return status

        self.found = None
        assert rebuild(self.root, build) == status
        return self.found


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path)


def test_nothing_is_built_if_nothing_that_matters_has_changed(book):
    for name in ("tests/test_x.py", "battleship/__pycache__/x.pyc", "book/.ipynb_checkpoints/x.md"):
        write(book.root / name)
    write(book.root / "book/index.md", "old")
    assert book.make() is None


@pytest.mark.parametrize("name", [*COMPUTING, "battleship/added.py"])
def test_a_change_that_a_cell_could_see_keeps_nothing(book, name):
    write(book.root / name)
    assert book.make() == set()
    assert book.make() is None


@pytest.mark.parametrize("name", [*PAGES, "book/added.md", "_build/html/page.html"])
def test_any_other_change_keeps_only_the_outputs(book, name):
    write(book.root / name)
    assert book.make() == {"outputs"}


@pytest.mark.parametrize("name", ["book/index.md", "_build/html/page.html"])
def test_a_deleted_page_is_noticed(book, name):
    (book.root / name).unlink()
    assert book.make() == {"outputs"}


def test_a_new_address_for_the_repository_is_noticed(book, monkeypatch):
    monkeypatch.setenv("BOOK_REPOSITORY_URL", "https://example.invalid/another/copy")
    assert book.make() == {"outputs"}


def test_an_upgraded_library_keeps_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("book.rebuild.LIBRARIES", tmp_path / "libraries")
    book = Book(tmp_path / "book")
    write(tmp_path / "libraries/numpy-9.0.dist-info/METADATA")
    assert book.make() == set()


def test_a_failed_build_is_tried_again(book):
    write(book.root / "book/index.md")
    book.make(status=1)
    assert book.make() is not None


def test_a_build_during_which_the_package_changed_is_not_trusted(book):
    module = book.root / COMPUTING[0]
    write(book.root / "book/index.md")
    book.make(meanwhile=lambda: write(module))
    write(module, "old")
    assert book.make() == set()


@pytest.mark.slow
def test_a_real_build_reruns_a_page_only_if_its_code_changed(tmp_path):
    settings = "only_build_toc_files: true\nexecute: {}\nsphinx: {local_extensions: {}}"
    write(tmp_path / "_config.yml", settings)
    write(tmp_path / "_toc.yml", "format: jb-book\nroot: notebooks/page")
    write(tmp_path / "requirements.txt")
    write(tmp_path / "notebooks/runs/side", "10")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}

    def built(prose, power):
        code = f"open('../.log', 'a').write('x'); int(open('runs/side').read()) ** {power} + 7"
        cells = [new_markdown_cell(f"# {prose}"), new_code_cell(code)]
        notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, tmp_path / "notebooks/page.ipynb")
        assert rebuild(tmp_path) == 0 and is_current(tmp_path)
        page = (tmp_path / "_build/html/notebooks/page.html").read_text("utf-8")
        assert prose in page and f"{10**power + 7}" in page
        executed = nbformat.read(tmp_path / "_build/jupyter_execute/notebooks/page.ipynb", 4)
        assert executed.cells[1].outputs[0].data["text/plain"] == f"{10**power + 7}"
        return len((tmp_path / ".log").read_text())

    assert [built("Before", 8), built("Reworded", 8), built("Reworded", 9)] == [1, 1, 2]
