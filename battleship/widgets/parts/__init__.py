"""What the instruments are made of.

An instrument is built in three layers. `Console` answers gestures and redraws, `Stateful` holds the
declared `fields`, and `Instrument` keeps those in the browser, undoes them and puts them in links.
`ui` has the controls. The names below are those that nearly every instrument needs.
"""

from . import fields, ui
from .fields import Field, Role
from .files import FileButton
from .instrument import Instrument
from .views import board_view

__all__ = ["Field", "FileButton", "Instrument", "Role", "board_view", "fields", "ui"]
