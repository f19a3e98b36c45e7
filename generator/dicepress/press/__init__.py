"""Measuring, packing, PDF and imposition. It knows no dice."""
