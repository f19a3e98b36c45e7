"""dicepress turns tabletop rules into print, and proves their odds first."""

from dicepress.api import Book, build, load, odds, roll
from dicepress.problems import DicepressError, Problem

__all__ = ["Book", "DicepressError", "Problem", "build", "load", "odds", "roll"]
