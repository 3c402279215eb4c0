"""The screens of a live game. The menu imports them only when they are asked for."""
