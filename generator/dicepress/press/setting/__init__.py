"""Setting one block at a width and a type size: its heights, the places where it may break, and its HTML."""
