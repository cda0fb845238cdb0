"""The built-in table: seeded renders of shaded objects."""

from show_and_tell_app.table.stage import Light, Setting, Thing
from show_and_tell_app.table.table import COLOURS, SHAPES, Picture, Shown, Table

__all__ = ["COLOURS", "SHAPES", "Light", "Picture", "Setting", "Shown", "Table", "Thing"]
