"""Counts in words: 1 line, 2 lines."""


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
