"""This package shows a dish's nutrition figures on its page and in the API."""
