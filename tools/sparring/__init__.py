"""Strong opponents that stay as they are, to try the top level against."""
