"""Figures that draw themselves to fit: flowcharts, charts, grids and maps."""
