"""The sections of tools/trust.py. Each has a `run` that yields figures."""
