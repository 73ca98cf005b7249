"""The home page shows suggestions in sections, each with its reasons."""
