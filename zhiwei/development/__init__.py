"""`make dev` runs the site with this package's settings, under Django's reloading server."""
