"""Checks, benchmarks and generators: nothing that a player needs."""
