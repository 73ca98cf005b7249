"""This package loads the dictionaries from files and fixtures into the database, and from there into a Lexicon."""
