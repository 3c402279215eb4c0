"""What the player keeps between runs."""
