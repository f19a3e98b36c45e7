"""What each definition looks like, as views for the press."""
