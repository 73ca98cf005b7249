"""This package holds the pages on which a member writes a recipe or pastes one in."""
