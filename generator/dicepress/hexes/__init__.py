"""Hex coordinates and grid geometry."""
