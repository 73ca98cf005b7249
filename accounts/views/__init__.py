"""These views serve the pages under /accounts/."""
