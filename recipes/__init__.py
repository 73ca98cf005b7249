"""This app holds the recipes and the dictionaries, with their pages, admin, import and export."""
