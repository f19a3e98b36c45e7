"""Laying out a flowchart: rows of boxes, lanes for the arrows that pass them, and wires between the rows."""
