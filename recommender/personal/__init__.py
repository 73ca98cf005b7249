"""This package computes suggestions for one person from their answers and feedback. pipeline.py is its entry point."""
