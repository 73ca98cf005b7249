"""This package holds what a household does with its private recipes, apart from editing them."""
