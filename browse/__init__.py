"""The pages and API calls that list recipes."""
