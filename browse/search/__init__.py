"""Search reads a typed query and ranks the recipes that match it."""
