"""This package serves the list of all recipes, with its filters and orders."""
