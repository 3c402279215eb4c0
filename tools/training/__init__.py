"""Training a network by self-play: the learning, and one module for each game."""
