"""This app holds the household with its pantry, menu and shopping list, and the cooking view."""
