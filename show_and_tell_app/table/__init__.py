"""The built-in table: seeded renders of shaded objects."""

from show_and_tell_app.table.scene import Light, Setting, Thing
from show_and_tell_app.table.table import COLOURS, SHAPES, Shown, Table, TablePicture

__all__ = ["COLOURS", "SHAPES", "Light", "Setting", "Shown", "Table", "TablePicture", "Thing"]
