"""This package scales a recipe for its page, and serves the cooking view, which shows one step at a time."""
