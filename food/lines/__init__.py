"""Ingredient lines, their amounts and units are read and scaled here."""
