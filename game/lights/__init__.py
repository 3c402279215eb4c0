"""Shows a game on real lamps, over sACN (E1.31)."""
