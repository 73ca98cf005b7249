"""This package holds what is known of food and its language. It does not use Django."""
