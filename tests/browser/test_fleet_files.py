"""The editor's paste, upload and download, with real files in a browser."""

from battleship import read_fleet
from battleship.notation.text import MAX_BYTES

from ..support.fleet_forms import FLEET, forms
from .reader import choose, instrument, press, shows


def upload(editor, data):
    with editor.page.expect_file_chooser() as chooser:
        press(editor, "Upload")
    chooser.value.set_files({"name": "fleet.csv", "mimeType": "text/csv", "buffer": data})


def test_paste_upload_and_download(visit):
    editor = instrument(visit("notebooks/01-the-game.html", width=360), "editor")
    press(editor, "Paste, upload or download")
    choose(editor, "Paste a list", "A1-A3\nDestroyer J9 across")
    press(editor, "Read it")
    shows(editor, "Cruiser A1-A3, Destroyer J9-J10")

    upload(editor, forms(FLEET)["blanks as CSV, headed"].encode("utf-16"))
    shows(editor, "Read 5 ships.")
    upload(editor, b" " * (MAX_BYTES + 1))
    shows(editor, "larger than the limit of 10 MB")

    with editor.page.expect_download() as download:
        press(editor, "Download")
    assert read_fleet(download.value.path().read_text()) == FLEET
