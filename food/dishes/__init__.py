"""This package works out what kind of dish a recipe is: its cuisine, course, time, season, nutrition and more."""
