"""The sections of tools/benchmark.py. Each has a `run` that yields figures."""
