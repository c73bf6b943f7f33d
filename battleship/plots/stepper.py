"""A proof to step through: plain HTML, so that it works with no Python behind it."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from math import isqrt
from urllib.parse import quote

from ..core.errors import BattleshipError, quoted
from . import svg
from .boards import side_by_side
from .charts import Chart, Rows
from .scene import Scene
from .shapes import Drawing, fingerprint

Frame = Scene | Sequence[Scene] | Chart | Rows

# In an attribute, since a <script> does not run when a page puts in a cell's new output.
_TURN = """
const steps = [...this.querySelectorAll('li')], last = steps.length - 1;
const [back, next] = this.querySelectorAll('button');
const now = steps.findIndex((step) => step.ariaCurrent);
const pressed = event.target === back ? now - 1 : event.target === next ? now + 1 : undefined;
const keys = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last };
const to = event.type === 'click' ? pressed : keys[event.key];
if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
event.preventDefault();
event.stopPropagation();
if (!steps[to]) return;
steps.forEach((step, n) => { step.ariaCurrent = n === to ? 'step' : null; });
back.ariaDisabled = to === 0;
next.ariaDisabled = to === last;
const [place, spoken] = this.querySelector('[role=status]').children;
place.textContent = `Step ${to + 1} of ${last + 1}`;
spoken.textContent = steps[to].textContent;
"""


class Stepper:
    """Steps that show one at a time, with Back and Next. Each is a picture and a sentence.

    A picture is a `Scene`, a list of scenes, a `Chart` or `Rows`.

    >>> Stepper((Scene("1x3", shots="A2"), "A2 finds a destroyer."))  # doctest: +ELLIPSIS
    1. A2 finds a destroyer. <Picture: ...>
    """

    def __init__(self, *steps: tuple[Frame, str]) -> None:
        if not steps:
            raise BattleshipError("a Stepper needs at least one step")
        self._steps = [_read(step, number) for number, step in enumerate(steps, 1)]

    def __repr__(self) -> str:
        return "\n".join(
            f"{number}. {sentence} {fingerprint(drawing.shapes)}"
            for number, (drawing, sentence) in enumerate(self._steps, 1)
        )

    def _repr_html_(self) -> str:
        style = files(__package__).joinpath("stepper.css").read_text("utf-8")
        count, turn = len(self._steps), " ".join(_TURN.split())
        items = "".join(_item(*step, current=n == 0) for n, step in enumerate(self._steps))
        # The style sheet shows the buttons. Where it is stripped, the steps are a plain list.
        return (
            '<div class="bs-stepper" role="group" aria-label="A proof, step by step"'
            f' data-lm-suppress-shortcuts="true" onclick="{turn}" onkeydown="this.onclick(event)">'
            f'<style>{style}</style><ol>{items}</ol><div style="display:none">'
            '<button type="button" aria-disabled="true">Back</button>'
            f'<span role="status"><span>Step 1 of {count}</span> <span></span></span>'
            f'<button type="button" aria-disabled="{str(count == 1).lower()}">Next</button>'
            "</div></div>"
        )


def _read(step: tuple[Frame, str], number: int) -> tuple[Drawing, str]:
    """A step's drawing and sentence, whichever kind of picture it was given."""
    match step:
        case (Chart() | Rows() as chart, str(sentence)):
            return chart.drawing(), sentence
        case (Scene() as scene, str(sentence)):
            return side_by_side([scene], 1), sentence
        case ([*scenes], str(sentence)) if scenes and all(isinstance(s, Scene) for s in scenes):
            drawing = side_by_side(scenes, isqrt(len(scenes)))
            if len(scenes) > 1 and not any(scene.title for scene in scenes):
                drawing = drawing._replace(description=f"{len(scenes)} boards")
            return drawing, sentence
    raise BattleshipError(
        f"step {number} must be a pair: a Scene, a list of scenes or a chart, and then a sentence;"
        f" not {quoted(step)}"
    )


def _item(drawing: Drawing, sentence: str, current: bool) -> str:
    # An image, which JupyterLab shows even in a notebook that it does not trust. Not base64,
    # which would hide from gzip how alike the steps are.
    address = "data:image/svg+xml," + quote(svg.document(drawing, themed=True), safe=' "=/:,<>')
    opening = '<li aria-current="step">' if current else "<li>"
    image = f"<img src='{address}' alt=\"{escape(drawing.description)}\">"
    return f"{opening}{image}<p>{escape(sentence)}</p></li>"
