"""Make the site's figures small, and give each a twin for the dark theme."""

import re
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor
from scipy import ndimage

from battleship.plots import palette

_STROKE = 15  # pixels: wider than any line, and narrower than a square


def on_black(figure: Image.Image) -> Image.Image:
    """A figure with black paper and pale ink.

    Boards keep their colours, but for a deeper sea, since a negative would make the dark squares
    the light ones.
    """
    colours = np.array(figure.convert("RGB"), dtype=np.int16)
    red, green, blue = np.moveaxis(colours, -1, 0)
    least = np.minimum(np.minimum(red, green), blue)
    shift = 255 - least - np.maximum(np.maximum(red, green), blue)  # turns lightness, not hue
    # Find the boards: what the outer paper does not reach, once thin lines are rubbed out.
    inked = least < 253
    patches = ndimage.label(~inked)[0]
    enclosed = patches != patches[0, 0]  # all but the paper round the outside
    solid = ndimage.maximum_filter(ndimage.minimum_filter(enclosed, _STROKE), _STROKE)
    for box in ndimage.find_objects(ndimage.label(solid)[0]):
        ruled = (abs(colours[box] - ImageColor.getrgb(palette.GRID)) < 14).all(axis=-1).any()
        if ruled and inked[box].mean() > 0.85:  # a board is a full rectangle, ruled in squares
            shift[box][solid[box]] = 0
            for day, night in palette.NIGHT_SEA.items():
                sea = (colours[box] == ImageColor.getrgb(day)).all(axis=-1) & solid[box]
                colours[box][sea] = ImageColor.getrgb(night)
    return Image.fromarray((colours + shift[..., None]).astype(np.uint8))


def publish(site: Path) -> None:
    """Write each figure's twin, and shrink the figure itself if it has no transparency."""
    twins = site / "_images" / "dark"
    twins.mkdir(parents=True, exist_ok=True)
    for file in twins.parent.glob("*.png"):
        with Image.open(file) as figure:
            if not (twins / file.name).exists():  # a figure is named by a hash of itself
                _save(on_black(figure), twins / file.name)
            if figure.mode == "RGBA" and figure.getchannel("A").getextrema() == (255, 255):
                _save(figure, file)


def _save(figure: Image.Image, file: Path) -> None:
    """The figures are mostly flat colour, and a palette of 256 more than halves their size."""
    figure.convert("RGB").quantize(dither=Image.Dither.NONE).save(file)


def twin_styles(body: str) -> str:
    """A style swaps the figures, so that they follow the theme's switch and print on white."""
    rules = "".join(
        f'html[data-theme=dark] img[src$="/{name}"]{{content:url({folder}dark/{name})}}'
        for folder, name in re.findall(r'src="([./]*_images/)(\w+\.png)"', body)
    )
    return rules and f'<style media="screen">{rules}</style>'
