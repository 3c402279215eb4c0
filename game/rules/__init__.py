"""The rules: boards, positions, symmetries and the names of cells."""
