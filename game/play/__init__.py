"""A player's matches and preferences, with no screen."""
