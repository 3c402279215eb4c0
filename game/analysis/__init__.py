"""The analysis board, with no screen: variations, set-up positions, and what each cell leads to."""
