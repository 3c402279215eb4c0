"""What the engine knows, put so that a player can learn from it."""
