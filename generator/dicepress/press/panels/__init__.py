"""Screens and handouts: blocks packed into the columns of loose pages."""
