"""This package imports recipes from files and links into the database, and exports them again."""
