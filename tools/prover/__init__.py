"""Computes the 4x4x4 opening book. Nothing here is trusted: the verifier checks the result."""
