"""This package plans the table for a festival, a birthday or guests."""
