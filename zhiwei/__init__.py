"""This package is the site: its settings, root URLs and API, serving, backups, and the commands that span apps."""
