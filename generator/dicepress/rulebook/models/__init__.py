"""The rulebook format, one model a section."""
