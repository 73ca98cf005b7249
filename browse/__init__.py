"""This app holds the pages and API calls that list recipes."""
