"""The list of all recipes, with its filters and orders."""
