"""Find the dishes that resemble a given one, and what they have in common with it."""
