"""What makes a position a good puzzle, under rules other than the classic ones."""
