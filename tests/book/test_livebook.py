"""The parts of the site's extension that need no browser."""

import hashlib
import io
import re
import subprocess
import sys
import tarfile
from types import SimpleNamespace

import ipywidgets
import nbformat
import pytest
from ipywidgets.embed import dependency_state
from nbformat.v4 import new_markdown_cell, new_notebook
from sphinx.errors import ConfigError, ExtensionError

from battleship import BattleshipError
from battleship.widgets.parts import ui
from battleship_book.sandbox import pinned
from book.livebook import assets
from book.livebook.addresses import add_buttons
from book.livebook.script import rehearse
from book.livebook.still import still

from ..support.checkout import ROOT


def rehearsed(*sources):
    """The start of a page of some cells, of which those that start with "!" are live."""
    cells = [
        {"source": source.removeprefix("!"), "metadata": {"tags": ["live"] * (source[0] == "!")}}
        for source in sources
    ]
    return rehearse("page", cells, ROOT)


def test_a_page_starts_with_only_the_cells_that_its_instruments_need():
    found = rehearsed("a = [1]", "import numpy", "a.reverse()", "!print(a, end='')", "!2", "a = 3")
    assert found == {"start": [0, 2, 3, 4], "numpy": False}


@pytest.mark.slow
def test_a_rehearsal_finds_numpy_and_refuses_what_the_browser_lacks():
    assert rehearsed("!import numpy")["numpy"]
    with pytest.raises(ExtensionError, match="(?s)live cells of page.*matplotlib"):
        rehearsed("!import matplotlib.figure")


def test_a_still_picture_keeps_text_as_text_and_refuses_what_it_cannot_draw():
    box = ui.entry("<i>", str, print)
    box.act, box.value = print, '"><i>'
    panel = ui.row(box, ui.button("<i>", print))
    picture = still(dependency_state(panel, drop_defaults=False), panel.model_id)
    assert "<i>" not in picture and picture.count("&lt;i&gt;") == 3
    stranger = ipywidgets.ColorPicker()
    with pytest.raises(ExtensionError, match="cannot draw a ColorPickerModel"):
        still(dependency_state(stranger), stranger.model_id)


@pytest.fixture
def archive(monkeypatch, tmp_path):
    """The hash of a small package, which stands in for whatever is downloaded."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo("package/index.js"))

    def download(_pin, folder):
        (folder / "toy.tgz").write_bytes(data.getvalue())
        return folder / "toy.tgz"

    monkeypatch.setattr(assets, "CACHE", tmp_path)
    monkeypatch.setattr(pinned, "_download", download)
    return hashlib.sha256(data.getvalue()).hexdigest()


def test_an_asset_is_fetched_once(archive, monkeypatch):
    monkeypatch.setitem(assets.PINS, "toy", {"npm": "toy@1", "sha256": archive})
    folder = assets.asset("toy")
    assert (folder / "index.js").exists()
    monkeypatch.setattr(pinned, "_download", None)
    assert assets.asset("toy") == folder


def test_an_asset_with_the_wrong_hash_is_refused_and_not_kept(archive, monkeypatch, tmp_path):
    monkeypatch.setitem(assets.PINS, "toy", {"npm": "toy@1", "sha256": "0" * 64})
    with pytest.raises(BattleshipError, match=f"{archive}, not the pinned one"):
        assets.asset("toy")
    assert list(tmp_path.iterdir()) == []


def test_a_malformed_repository_address_is_refused(monkeypatch):
    monkeypatch.setenv("BOOK_REPOSITORY_URL", "OWNER/NAME")
    with pytest.raises(ConfigError, match="must look like"):
        add_buttons(None, SimpleNamespace(html_theme_options={}))


@pytest.mark.slow
@pytest.mark.parametrize("address", ["", "https://github.com/OWNER/NAME.git"])
def test_binder_and_source_buttons_appear_only_with_an_address(address, monkeypatch, tmp_path):
    monkeypatch.setenv("BOOK_REPOSITORY_URL", address)
    monkeypatch.setenv("BOOK_BRANCH", "trunk")
    (tmp_path / "conf.py").write_text(
        "from book.livebook.addresses import add_buttons\n"
        "extensions, html_theme, nb_execution_mode = ['myst_nb'], 'sphinx_book_theme', 'off'\n"
        "exclude_patterns = ['out']\n"
        "def setup(app): app.connect('config-inited', add_buttons)\n"
    )
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(cells=[new_markdown_cell("# Title")], metadata={"kernelspec": kernel})
    nbformat.write(notebook, tmp_path / "index.ipynb")
    build = [sys.executable, "-m", "sphinx", "-q", tmp_path, tmp_path / "out" / "html"]
    subprocess.run(build, cwd=ROOT, check=True)
    page = (tmp_path / "out" / "html" / "index.html").read_text("utf-8")
    found = set(re.findall(r'href="(https://(?:mybinder.org|github.com)/[^"]*)"', page))
    buttons = {
        "https://mybinder.org/v2/gh/OWNER/NAME/trunk?urlpath=lab/tree/index.ipynb",
        "https://github.com/OWNER/NAME/blob/trunk/index.ipynb?plain=1",
        "https://github.com/OWNER/NAME",
    }
    assert found == (buttons if address else set())
