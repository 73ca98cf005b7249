"""This app computes the index, similar dishes, personal suggestions and their evaluation.

Its only pages are the admin's.
"""
