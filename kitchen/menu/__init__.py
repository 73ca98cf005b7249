"""This package plans, shows and changes a household's weekly menu."""
