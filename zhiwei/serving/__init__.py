"""These modules run the site: gunicorn for the pages, and a loop for the work in the background."""
