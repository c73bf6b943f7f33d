"""What a0ee3a5 kept, and linked to, for each instrument on each of its pages, once well used."""

import json

from battleship import Rules, deal, widgets

from .checkout import ROOT

INSTRUMENTS = json.loads((ROOT / "tests/samples/instruments-2.json").read_text("utf-8"))


def made(sample):
    """A fresh instrument, as that page's cell made it."""
    kinds = {name: getattr(widgets, name) for name in widgets.__all__}
    editor = {"editor": widgets.FleetEditor()} if "(editor)" in sample["code"] else {}
    return eval(sample["code"], {"Rules": Rules, "deal": deal, **kinds, **editor})
