"""Maps and blank grids."""

from dicepress.rulebook.models.base import Printable


class Map(Printable):
    """A hex or square grid, blank or keyed."""
