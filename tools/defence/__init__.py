"""Computes O's defence book for 4x4x4."""
