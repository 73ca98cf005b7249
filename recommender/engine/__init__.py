"""The engine holds the mathematics of ranking. It works on arrays and does not use Django."""
