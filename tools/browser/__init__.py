"""Builds, serves and drives the game in a browser."""
