"""Pasting, uploading and downloading in the fleet editor."""

import base64

import pytest

from battleship import Rules, deal, read_fleet
from battleship.notation.text import MAX_BYTES
from battleship.widgets import FleetEditor
from battleship.widgets.parts.files import FileButton

from ..support.fleet_forms import FLEET, LISTED, forms
from ..support.operate import choose, complains, message, parts, press


def opened(*fleet):
    editor = FleetEditor(*fleet)
    press(editor, "Paste, upload or download")
    return editor


def paste(editor, text):
    choose(editor, "Paste a list", text)
    press(editor, "Read it")


def upload(editor, data):
    button, text = parts(editor, FileButton)[0], base64.b64encode(data).decode()
    button._handle_custom_msg({"data": text[:7], "more": True}, [])
    button._handle_custom_msg({"data": text[7:], "more": False}, [])


def download(editor):
    button, sent = parts(editor, FileButton)[1], []
    button.send = sent.append
    button._handle_custom_msg({}, [])
    return "".join(file["text"] for file in sent)


@pytest.mark.parametrize("start", ["Standard fleet", "Two cruisers"])
@pytest.mark.slow
def test_every_form_can_be_pasted_or_uploaded_and_undone(start):
    editor = opened(start)
    before = editor.fleet
    for form, text in forms(FLEET).items():
        for give, what in ((paste, text), (upload, text.encode("utf-16"))):
            give(editor, what)
            assert (editor.fleet, message(editor)) == (FLEET, "Read 5 ships."), form
            press(editor, "Undo")
            assert editor.fleet == before


def test_a_list_brings_its_own_ships_even_to_an_empty_board():
    editor = opened()
    press(editor, "Clear")
    assert download(editor) == "" and "The board is empty" in message(editor)
    paste(editor, "J1\nDestroyer A1 down\nC1-C7")
    assert str(editor.fleet) == "Ship1 C1-C7\nDestroyer A1-B1\nShip3 J1"


@pytest.mark.slow
def test_a_download_keeps_its_rules():
    fleet = deal(Rules("7x12", "Sloop:2,Sea Wolf:6", "never"))
    text, other = download(opened(fleet)), opened()
    assert read_fleet(text, fleet.rules) == fleet
    upload(other, text.replace("\n", "\r\n").encode())
    assert other.fleet == fleet


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No ships are given"),
        (LISTED.replace("B9", "B8").encode(), "Line 1: Carrier has the wrong length"),
        (
            LISTED.replace("Submarine", "Cruiser").encode(),
            "Line 4: Cruiser at G3-G5 is one ship too",
        ),
        (b"1111111100\n" + b"0000000000\n" * 6 + b"1111000000\n0000011100\n1100000000", "one way"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"\n" * (MAX_BYTES + 1), "limit of 10 MB"),
    ],
    ids=lambda value: "",
)
def test_a_bad_file_changes_nothing(data, cause):
    editor = opened()
    upload(editor, data)
    assert complains(editor) and cause in message(editor)
    assert editor.fleet == FleetEditor().fleet
