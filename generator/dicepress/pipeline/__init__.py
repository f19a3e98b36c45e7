"""Load, check, compose, lay out, write."""
