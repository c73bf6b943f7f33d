"""ipywidgets controls and layouts, dressed in the book's styles."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

import ipywidgets

from ...core.rules import one_of

Widget = Any  # ipywidgets has no type annotations

OWN = "Your own"
_reporting: list[Widget] = []


def report(control: Widget, callback: Callable[..., None], *arguments: object) -> None:
    """Call a control's callback, within which `reporter` gives that control."""
    _reporting[:] = [control]
    try:
        callback(*arguments)
    finally:
        _reporting.clear()


def reporter() -> Widget:
    """The control that the reader has just worked, or None. Only the first to ask is told."""
    return _reporting.pop() if _reporting else None


def within(widget: Widget, hidden: bool = True) -> Iterator[Widget]:
    """A widget and all that it holds, with or without what is hidden."""
    if hidden or "bs-hidden" not in widget.get_state("_dom_classes")["_dom_classes"]:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from within(child, hidden)


def styled(widget: Widget, *classes: str) -> Widget:
    """The widget, with some of the classes of style.css."""
    for name in ("part", *classes):
        widget.add_class(f"bs-{name}")
    return widget


def column(*children: Widget) -> Widget:
    """Widgets one above another."""
    return styled(ipywidgets.VBox([styled(child) for child in children]), "column")


def row(*children: Widget) -> Widget:
    """Controls side by side, wrapping when the screen is narrow."""
    return styled(ipywidgets.HBox([styled(child) for child in children]), "row")


def split(*halves: Widget) -> Widget:
    """Equal parts side by side, or stacked on a phone."""
    return styled(row(*halves), "split")


def stage(*pictures: Widget) -> Widget:
    """What an instrument is for looking at: one picture, or two side by side.

    In full screen it takes the whole height, and all else stands in a column beside it.
    """
    return styled(split(*pictures) if len(pictures) > 1 else pictures[0], "stage")


def desk(picture: Widget, *panel: Widget) -> Widget:
    """A stage with a narrower panel beside it, or below it on a phone."""
    return styled(split(stage(picture), column(*panel)), "desk")


def fold(label: str = "Settings") -> Widget:
    """A heading that hides all that follows it in its column, until the reader opens it."""
    markup = f"<details><summary>{escape(label)}</summary></details>"
    return styled(ipywidgets.HTML(markup), "fold")


def mark_if(condition: object, style: str, *widgets: Widget) -> None:
    """Give the widgets one of the classes of style.css, or take it away."""
    for widget in widgets:
        (widget.add_class if condition else widget.remove_class)(f"bs-{style}")


def show_if(condition: object, *widgets: Widget) -> None:
    """Show the widgets, or hide them."""
    mark_if(not condition, "hidden", *widgets)


def button(
    label: str, press: Callable[[], None], main: bool = False, repeats: bool = False
) -> Widget:
    """A button. A `main` one stands out. One that `repeats` counts every press, however quick.

    A refused setting blocks both kinds.
    """
    widget = styled(ipywidgets.Button(description=label), "button")
    widget.repeats, widget.runs = repeats, main or repeats
    mark_if(main, "main", widget)
    mark_if(repeats, "repeats", widget)
    widget.on_click(lambda _: report(widget, press))
    return widget


class Toggle:
    """A button that shows or hides something. Its label is its state, and needs no redraw."""

    def __init__(self, act: Callable[..., Any], show: str, hide: str, on: bool = False) -> None:
        self._labels = show, hide
        self.button = button(self._labels[on], act(lambda: self.set(not self)))

    def __bool__(self) -> bool:
        return bool(self.button.description == self._labels[1])

    def __str__(self) -> str:
        return "shown" if self else "hidden"

    def set(self, on: object) -> None:
        """Show the thing, or hide it."""
        self.button.description = self._labels[bool(on)]


def is_shown(word: str, name: str) -> bool:
    """Read a toggle as a link holds it."""
    return one_of(("shown", "hidden"), word, name) == "shown"


def show_name(field: Widget, named: Mapping[str, object], value: object) -> None:
    """Have a drop-down list offer some named values, and show this one's name, or else `OWN`."""
    field.options = [*named, OWN]
    field.value = next((name for name in named if named[name] == value), OWN)


def choice(label: str, options: Iterable[Any], change: Callable[[Any], None]) -> Widget:
    """A drop-down list."""
    return _field(ipywidgets.Dropdown(description=label, options=list(options)), change)


def entry(label: str, change: Callable[[str], None]) -> Widget:
    """A line to type in. It reports on Enter, or on leaving it."""
    return _field(ipywidgets.Text(description=label, continuous_update=False), change)


def command(label: str, hint: str, obey: Callable[[str], None]) -> Widget:
    """A line that acts, and so reports only on Enter. It is no setting, and blocks nothing."""
    widget = ipywidgets.Text(description=label, placeholder=hint, continuous_update=False)
    widget.observe(lambda event: obey(event["new"]), "value")
    return styled(widget, "field", "command")


def _field(widget: Widget, change: Callable[[Any], None]) -> Widget:
    widget.observe(lambda event: report(widget, change, event["new"]), "value")
    return styled(widget, "field")


def html() -> Widget:
    """A place for markup. Whatever is put in it must be escaped first."""
    return styled(ipywidgets.HTML(), "html")


def readout(figures: Mapping[str, object]) -> str:
    """Markup for a few large figures, each over its label."""
    tiles = (
        f"<div><b>{escape(str(value))}</b> <span>{escape(label)}</span></div>"
        for label, value in figures.items()
    )
    return f'<div class="bs-readout">{"".join(tiles)}</div>'


def paragraph(text: str) -> str:
    """Markup for plain text."""
    return f"<p>{escape(text)}</p>"


def scrolling_table(name: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Markup for a table that scrolls. Its name is for a screen reader."""

    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    lines = line("th", headings) + "".join(line("td", row) for row in rows)
    region = f'class="bs-shots" role="region" aria-label="{name}" tabindex="0"'
    return f"<div {region}><table>{lines}</table></div>"


def slider(label: str, change: Callable[[int], None], least: int = 0, most: int = 100) -> Widget:
    """A slider over whole numbers."""
    widget = ipywidgets.IntSlider(description=label, readout=False, min=least, max=most)
    return styled(_field(widget, change), "slider")


def text_area(label: str, rows: int, hint: str = "") -> Widget:
    """Several lines to type or paste in. Read its value when a button is pressed."""
    return styled(ipywidgets.Textarea(description=label, rows=rows, placeholder=hint), "field")


def note(text: str) -> Widget:
    """A line of fixed text."""
    return styled(ipywidgets.HTML(paragraph(text)), "html")
