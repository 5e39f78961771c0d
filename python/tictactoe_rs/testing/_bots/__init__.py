"""Testing a function that chooses moves."""
