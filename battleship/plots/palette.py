"""The colours that figures and instruments share.

The hues are Okabe and Ito's, which stay apart for colour-blind readers. No meaning rests on
colour alone: a miss is a dot, a hit is a cross, and a sunk ship's cross sits on a square.
"""

PAPER = "#ffffff"
INK = "#1b2a38"
WATER = "#eef5fb"
SHADE = "#a9cbe8"
GREY = "#c9ccd0"
GRID = "#9db8d0"
LAND = "#8a7440"
SHIP = "#6f7d8a"
DECK = "#b4bfc9"
HIT = "#d55e00"
GOOD = "#00805e"
FOCUS = "#e69f00"
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1b2a38", "#8c8c8c")
NIGHT_SEA = {WATER: "#d6eafd", SHADE: "#a3c8ea"}  # deeper, or a dimmed board would look grey


def on_black(colour: str) -> str:
    """A colour for the dark theme: its hue is kept, and its lightness is turned over."""
    parts = bytes.fromhex(colour[1:7])
    shift = 255 - min(parts) - max(parts)
    return f"#{bytes(part + shift for part in parts).hex()}{colour[7:]}"


def heat(fraction: float) -> str:
    """The colour of a heat map at a fraction of its hottest value: pale yellow to deep purple."""
    stops = ((255, 252, 235), (253, 219, 140), (244, 150, 95), (190, 70, 110), (90, 30, 110))
    place = min(max(fraction, 0.0), 1.0) * (len(stops) - 1)
    below = min(int(place), len(stops) - 2)
    mix = zip(stops[below], stops[below + 1], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * (place - below)):02x}" for a, b in mix)


def ink_on_heat(fraction: float) -> str:
    """The colour of text that can be read on `heat(fraction)`."""
    return PAPER if fraction > 0.68 else INK
