"""Hex centres, from hexalattice."""

import builtins
from functools import cache
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any


class _Unused:
    """Stands for matplotlib, which hexalattice imports only to plot with, and for all that is in it."""

    def __getattr__(self, name: str) -> "_Unused":
        return self


def _import(name: str, *arguments: Any) -> Any:
    return _Unused() if name.partition(".")[0] == "matplotlib" else __import__(name, *arguments)


@cache
def _hexalattice() -> ModuleType:
    """A private copy of the module that is spared matplotlib's half second. Other importers are not affected."""
    spec = find_spec("hexalattice.hexalattice")
    assert spec and spec.loader
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    spec.loader.exec_module(module)
    return module


def lattice(length: int, lines: int, first_shifted: bool) -> list[tuple[float, float]]:
    """Line after line of hexes one unit across: how far along its line each lies, and how far out the line is."""
    # hexalattice exits the process on a bad argument, even a numpy integer, and always shifts its second line.
    assert length > 0 and lines > 0
    found, _ = _hexalattice().create_hex_grid(nx=int(length), ny=int(lines + first_shifted), align_to_origin=False)
    spots = found[length * first_shifted :].tolist()
    along, out = (spots[0][0] if lines == 1 else 0), spots[0][1]
    return [(x - along, y - out) for x, y in spots]
