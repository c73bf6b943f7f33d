"""ipywidgets controls and layouts, dressed in the book's styles.

A control is declared once, with functions for whatever about it can change:

    ui.button(lambda: "Pause" if self._job else "Play", self._play_or_pause)

After each gesture, the console calls `redraw` on every widget, which asks those functions again.
The console also gives each widget its `act`, through which the widget reports a gesture.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from functools import cache, partial
from html import escape
from typing import Any

import ipywidgets

Widget = Any  # ipywidgets has no type annotations
Get = Callable[[], Any]
"""Gives what a control is to show."""
Set = Callable[[Any], object]
"""Takes what the reader has chosen, or raises a `BattleshipError` to refuse it."""
Options = Iterable[Any] | Callable[[], Iterable[Any]]

OWN = "Your own"
_NO_HINT = "\u200b"  # ipywidgets' own: a space of no width, which gives an empty box its baseline


# Following the instrument


def on_redraw(widget: Widget, update: Callable[[], object]) -> Widget:
    """The widget, with something to do at each redraw."""
    widget.updates = [*getattr(widget, "updates", ()), update]
    return widget


def live(kind: type, *styles: str, **traits: object) -> Widget:
    """A new widget. Traits that are given as functions are set, in order, at each redraw."""
    fixed = {name: value for name, value in traits.items() if not callable(value)}
    widget = styled(kind(**fixed), *styles)

    def update() -> None:
        for name, value in traits.items():
            if callable(value):
                setattr(widget, name, value())

    return on_redraw(widget, update)


def when(condition: Get, widget: Widget) -> Widget:
    """The widget, shown only while a condition holds. Its functions are called only then."""
    widget.shown_while = condition
    return widget


def marked(style: str, condition: Get, widget: Widget) -> Widget:
    """The widget, with one of the classes of style.css while a condition holds."""
    return on_redraw(widget, lambda: mark_if(condition(), style, widget))


def redraw(widget: Widget, parent_shown: bool) -> bool:
    """Bring one widget up to date, and say whether it is shown.

    A hidden board or text is blanked, so that the page does not hold a secret fleet or a name.
    """
    shown = parent_shown
    if shown and hasattr(widget, "shown_while"):
        shown = bool(widget.shown_while())
        show_if(shown, widget)
    if shown:
        for update in getattr(widget, "updates", ()):
            update()
    elif hasattr(widget, "blank"):
        widget.blank()
    return shown


def _blanked(widget: Widget, trait: str, empty: object) -> Widget:
    """The widget, with one trait emptied while it is hidden."""
    widget.blank = partial(setattr, widget, trait, empty)
    return widget


def attribute(owner: object, name: str) -> tuple[Get, Set]:
    """The two functions for a control that only shows and sets an attribute."""
    return partial(getattr, owner, name), partial(setattr, owner, name)


def within(widget: Widget, hidden: bool = True) -> Iterator[Widget]:
    """A widget and all that it holds, with or without what is hidden."""
    if hidden or "bs-hidden" not in widget.get_state("_dom_classes")["_dom_classes"]:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from within(child, hidden)


# Styles and layout


def styled(widget: Widget, *classes: str) -> Widget:
    """The widget, with some of the classes of style.css."""
    for name in ("part", *classes):
        widget.add_class(f"bs-{name}")
    return widget


def wide(widget: Widget) -> Widget:
    """A control that takes what room its row has to spare."""
    return styled(widget, "wide")


def mark_if(condition: object, style: str, *widgets: Widget) -> None:
    """Give the widgets one of the classes of style.css, or take it away."""
    for widget in widgets:
        (widget.add_class if condition else widget.remove_class)(f"bs-{style}")


def show_if(condition: object, widget: Widget) -> None:
    """Show a widget, or hide it."""
    mark_if(not condition, "hidden", widget)


def column(*children: Widget) -> Widget:
    """Widgets one above another."""
    return styled(ipywidgets.VBox([styled(child) for child in children]), "column")


def row(*children: Widget) -> Widget:
    """Controls side by side, wrapping when the screen is narrow."""
    return styled(ipywidgets.HBox([styled(child) for child in children]), "row")


def guarded(*buttons: Widget) -> Widget:
    """A row whose last button must not be pressed by mistake: it keeps away from the last tap."""
    return styled(row(*buttons), "guarded")


def row_for(items: Callable[[], Sized], make: Callable[[int], Widget]) -> Widget:
    """A row with a control for each of some items. `make` is given the item's place."""
    made = cache(make)
    box = live(ipywidgets.HBox, "row", children=lambda: [made(n) for n in range(len(items()))])
    return _blanked(box, "children", ())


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


def fold(label: str) -> Widget:
    """A heading that hides all that follows it in its column, until the reader opens it."""
    return styled(ipywidgets.HTML(f"<details><summary>{escape(label)}</summary></details>"), "fold")


# Controls


def button(
    label: str | Get,
    press: Callable[[], object],
    main: bool = False,
    repeats: bool = False,
    disabled: bool | Callable[[], bool] = False,
) -> Widget:
    """A button. A `main` one stands out. One that `repeats` counts every press, however quick.

    A refused setting blocks both kinds.
    """
    widget = live(ipywidgets.Button, "button", description=label, disabled=disabled)
    widget.repeats, widget.runs = repeats, main or repeats
    mark_if(main, "main", widget)
    mark_if(repeats, "repeats", widget)
    widget.on_click(lambda _: widget.act(press, widget))
    return widget


def toggle(turn_on: str, turn_off: str, is_on: Get, change: Set) -> Widget:
    """A button that shows or hides something. Its label says what a press will do."""
    return button(lambda: turn_off if is_on() else turn_on, lambda: change(not is_on()))


def _reporting(widget: Widget, change: Set, refusable: bool = True) -> Widget:
    """The widget, passing each new value to `change`. A refused value stays on screen."""

    def report(event: Any) -> None:
        widget.act(partial(change, event.new), widget if refusable else None)

    widget.observe(report, "value")
    return widget


def _typed_in(box: Widget, change: Set, refusable: bool) -> Widget:
    """A box whose text the page keeps. `take` is for a text that Python never heard."""
    box.take, box.refusable = change, refusable
    return _reporting(box, change, refusable)


def choice(label: str, options: Options, value: Get, change: Set) -> Widget:
    """A drop-down list."""
    options = options if callable(options) else list(options)
    widget = live(ipywidgets.Dropdown, "field", description=label, options=options, value=value)
    return _reporting(widget, change)


def named_choice(label: str, named: Get, value: Get, pick: Set) -> Widget:
    """A list of some named values. It shows the present value's name, or else `OWN`."""

    def present_name() -> str:
        present = value()
        return next((name for name, each in named().items() if each == present), OWN)

    return choice(label, lambda: [*named(), OWN], present_name, pick)


def entry(label: str, value: Get, change: Set, hint: str = _NO_HINT) -> Widget:
    """A line to type in. It reports on Enter, or on leaving it."""
    return _typed_in(_line(label, hint, lambda: str(value())), change, refusable=True)


def command(label: str, hint: str, obey: Set) -> Widget:
    """A line that acts on Enter, and is then empty again. It is no setting, and blocks nothing."""
    return _reporting(styled(_line(label, hint, lambda: ""), "command"), obey, refusable=False)


def _line(label: str, hint: str, text: Get) -> Widget:
    widget = live(ipywidgets.Text, "field", description=label, placeholder=hint, value=text)
    widget.continuous_update = False
    return widget


def slider(label: str, least: int, most: int | Get, value: Get, change: Set) -> Widget:
    """A slider over whole numbers."""
    traits = {"description": label, "readout": False, "min": least, "max": most, "value": value}
    return _reporting(live(ipywidgets.IntSlider, "field", "slider", **traits), change)


def text_area(label: str, rows: int, hint: str, value: Get, change: Set) -> Widget:
    """Several lines to type or paste in. It reports each keystroke."""
    traits = {"description": label, "rows": rows, "placeholder": hint, "value": value}
    widget = _blanked(live(ipywidgets.Textarea, "field", **traits), "value", "")
    return _typed_in(widget, change, refusable=False)


def tick(label: Get, value: Get, change: Set, disabled: Get) -> Widget:
    """A box to tick."""
    traits = {"description": label, "indent": False, "value": value, "disabled": disabled}
    return _reporting(live(ipywidgets.Checkbox, "tick", **traits), change, refusable=False)


# Text


def html(markup: Callable[[], str]) -> Widget:
    """A place for markup. Any text in it must have been escaped."""
    return _blanked(live(ipywidgets.HTML, "html", value=markup), "value", "")


def words(text: Callable[[], str]) -> Widget:
    """A paragraph of plain text."""
    return html(lambda: paragraph(text()))


def figures(by_label: Callable[[], Mapping[str, object]]) -> Widget:
    """A few large figures, each over its label."""
    return html(lambda: readout(by_label()))


def readout(by_label: Mapping[str, object]) -> str:
    """Markup for `figures`."""
    tiles = (
        f"<div><b>{escape(str(value))}</b> <span>{escape(label)}</span></div>"
        for label, value in by_label.items()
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
