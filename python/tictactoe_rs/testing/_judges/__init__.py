"""Testing a function that says who has won."""
