"""This package counts the work for a meal back from the hour of eating."""
