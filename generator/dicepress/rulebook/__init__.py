"""A book as data: located YAML, models, and their compiled rules."""
