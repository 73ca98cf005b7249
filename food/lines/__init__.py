"""This package reads ingredient lines with their amounts and units, and scales them."""
