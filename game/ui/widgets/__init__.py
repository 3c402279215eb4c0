"""The things that scenes are made of."""
