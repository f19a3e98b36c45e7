"""Chapters: Markdown files read into what a zine prints."""
