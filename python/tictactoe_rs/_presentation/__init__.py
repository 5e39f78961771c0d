"""Users' values as text, and rows of words as tables."""
