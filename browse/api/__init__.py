"""The API calls that return recipes."""
