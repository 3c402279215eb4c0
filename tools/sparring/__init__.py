"""Strong opponents with no book, to try Perfect's defence on 4x4x4."""
