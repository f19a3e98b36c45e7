"""What a screen that cannot hold everything should show first, and in what order."""
