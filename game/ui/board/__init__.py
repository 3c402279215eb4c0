"""The one board view, shared by every scene that shows a board."""
