"""What makes a good puzzle under other rules than the classic ones, and how each is tagged."""
