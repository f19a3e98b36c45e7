"""Drawing grids and keyed maps."""
