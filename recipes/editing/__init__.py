"""This package holds the pages on which an editor writes a recipe or pastes one in."""
