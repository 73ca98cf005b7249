"""These API calls return recipes."""
