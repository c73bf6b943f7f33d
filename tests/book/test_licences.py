"""The licences name all that is inside the site's bundles."""

import json
import re

import pytest

from battleship.hosting import LIBRARIES
from book.livebook.assets import asset, editor
from book.livebook.licences import licences

pytestmark = pytest.mark.slow  # the first run fetches the assets

# A library that Pyodide may link in, by a symbol that it leaves in the WebAssembly.
LINKED = {
    b"ZSTD_": "zstd",
    b"ffi_call": "libffi",
    b"BZ2_": "bzip2",
    b"XML_Parse": "Expat",
    b"inflate": "zlib",
    b"lzma_": "liblzma",
    b"sqlite3_": "SQLite",
    b"mpd_": "mpdecimal",
    b"OPENSSL_": "OpenSSL",
}


@pytest.fixture(scope="module")
def text():
    return licences(LIBRARIES)


def test_each_package_in_the_widget_manager_is_named(text):
    sources = json.loads((asset("html-manager") / "dist" / "embed.js.map").read_bytes())["sources"]
    paths = (path.rpartition("node_modules/")[2] for path in sources if "node_modules/" in path)
    packages = {path.split("/")[0].replace("@fortawesome", "fontawesome-free") for path in paths}
    named = re.findall(r"[@\w.-]+", " ".join(re.findall(r"(.+)\n    Copyright: ", text)))
    assert "postcss" in packages and packages - set(named) == set()


def test_each_library_in_pyodide_is_named(text):
    binary = (asset("pyodide") / "pyodide.asm.wasm").read_bytes()
    linked = [name for symbol, name in LINKED.items() if symbol in binary]
    assert linked and [name for name in linked if f"\n{name}" not in text] == []


def test_the_editor_s_packages_bring_their_own_licences(text):
    for package in ("@codemirror/view", "@lezer/python", "style-mod"):
        assert (editor() / "node_modules" / package / "LICENSE").read_text("utf-8") in text


def test_no_blank_is_left_to_fill_in(text):
    assert re.findall(r"<year>|<owner>|\[yyyy\]|YEAR by|Internet Systems Consortium", text) == []
